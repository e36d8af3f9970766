"""What the chlo dialect needs by hand."""

from ods_dialects import chlo

chlo.DIALECT.allows_inlining = True
