// Names of an earlier release, for the definitions that use them. Base.td includes this.

def HLO_NumberTensor : StaticShapeTensorOf<[HLO_Int, AnyFloat, AnyComplex]>;
def HLO_BitsTensor : StaticShapeTensorOf<[I1, HLO_Int]>;
def HLO_FloatTensor : StaticShapeTensorOf<[AnyFloat]>;
def HLO_InexactTensor : StaticShapeTensorOf<[AnyFloat, AnyComplex]>;

defvar StableHLO_Precisions = StableHLO_PrecisionConfigAttr;
