"""Who may make and use a value of the builtin `token` type."""

from __future__ import annotations

from odsgen.ir import traits
from odsgen.ir.builtin.types import TokenType
from odsgen.ir.loading.unregistered import UnregisteredOp
from odsgen.ir.operation import Operation


def verify_tokens(root: Operation) -> None:
    if not TokenType._instances:  # nothing in this process has that type, which spares the walk
        return
    for op in root.walk():
        for number, result in enumerate(op.results):
            if isinstance(result.type, TokenType) and not _may_have(op, traits.TokenProducerTrait):
                raise op.op_error(f"produces token result #{number} but does not have the TokenProducerTrait")
        for number, operand in enumerate(op.operands):
            if isinstance(operand.type, TokenType) and not _may_have(op, traits.TokenConsumerTrait):
                raise op.op_error(f"consumes token operand #{number} but does not have the TokenConsumerTrait")
        _verify_block_arguments(op)


def _verify_block_arguments(op: Operation) -> None:
    for region in op.regions:
        for block in region.blocks:
            for number, argument in enumerate(block.arguments):
                if not isinstance(argument.type, TokenType):
                    continue
                if block is not region.entry:
                    raise op.error(f"token block argument #{number} is only allowed in a region entry block")
                if not _may_have(op, traits.TokenProducerTrait):
                    needed = "requires the parent operation to have the TokenProducerTrait"
                    raise op.error(f"token entry block argument #{number} {needed}")


def _may_have(op: Operation, trait: traits.Trait) -> bool:
    return op.has_trait(trait) or isinstance(op, UnregisteredOp)
