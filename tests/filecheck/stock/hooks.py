from odsgen.ir import hooks_of, implements

repeat = hooks_of("plant.repeat")
implements(repeat.get_inits_mutable)(lambda op: op.operands)
implements(repeat.get_region_iter_args)(lambda op: op.regions[0].entry.arguments)
implements(repeat.get_loop_results)(lambda op: op.results)
implements(hooks_of("plant.cell").get_region_kind)(lambda cls, index: "SSACFG")
