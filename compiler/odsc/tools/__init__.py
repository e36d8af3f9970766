"""The commands: ods-opt, toyc and odsc."""

import gc

gc.set_threshold(100_000)  # the imports that follow make many objects, and no garbage
