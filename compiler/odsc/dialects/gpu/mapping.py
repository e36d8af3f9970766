"""What the attributes that map loops to hardware say of themselves."""

from typing import Any

from ods_dialects import gpu
from odsc.dialects._utils.hooks import implements
from odsgen.ir import hooks_of

_UNITS = hooks_of("#gpu.block", "#gpu.warpgroup", "#gpu.warp", "#gpu.thread", "#gpu.lane")


@implements(_UNITS.get_mapping_id, gpu.GPUMemorySpaceMappingAttr.get_mapping_id)
def mapping_id(attribute: Any, /) -> int:
    (parameter,) = attribute.PARAMETERS
    return int(getattr(attribute, parameter))


@implements(_UNITS.is_linear_mapping)
def is_linear(attribute: Any, /) -> bool:
    return mapping_id(attribute) >= gpu.MappingId.LinearDim0


@implements(_UNITS.get_relative_index)
def relative_index(attribute: Any, /) -> int:
    first = gpu.MappingId.LinearDim0 if is_linear(attribute) else gpu.MappingId.DimX
    return mapping_id(attribute) - first


@implements(gpu.GPUMappingMaskAttr.get_max_num_physical_ids)
def mask_width(mask: gpu.GPUMappingMaskAttr, /) -> int:
    return 64
