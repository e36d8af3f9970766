"""A program that runs LLVM on kernels. It is a process of its own, since LLVM's answer to some faults is to end one.

It reads a JSON object, and writes PTX or SPIR-V.
"""

import json
import sys

from llvmlite import binding

_UNROLLED_INSTRUCTIONS = 1500  # enough for all the terms of a product's tile


def main() -> None:
    job = json.load(sys.stdin)
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(job["triple"]).create_target_machine(
        cpu=job["chip"], opt=3 if job["is_ptx"] else 0
    )
    header = f'target datalayout = "{machine.target_data}"\ntarget triple = "{machine.triple}"\n'
    code = binding.parse_assembly(header)
    for text in job["modules"]:
        code.link_in(binding.parse_assembly(header + text))
    code.verify()
    builder = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(speed_level=3))
    if job["is_ptx"]:
        binding.set_option("", f"-unroll-threshold={_UNROLLED_INSTRUCTIONS}")
        builder.getModulePassManager().run(code, builder)
        sys.stdout.write(machine.emit_assembly(code))
    else:
        # An OpenCL driver optimises by itself, and LLVM's optimiser makes much that SPIR-V has no form for.
        passes = binding.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(code, builder)
        sys.stdout.buffer.write(machine.emit_object(code))


if __name__ == "__main__":
    main()
