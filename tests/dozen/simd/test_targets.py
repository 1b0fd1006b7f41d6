"""The network's layers, compiled for processors that the tests may never run on."""

import pytest
from llvmlite import binding as llvm
from llvmlite import ir

from dozen_solver.network.layout import LAYERS
from dozen_solver.simd import dense, dense_int8
from dozen_solver.simd.instructions import target_of
from dozen_solver.simd.vectors import I16

# A triple, a processor and its features, then the instructions that multiply int16 and int8.
TARGETS = {
    "Apple silicon": ("arm64-apple-darwin", "apple-m1", "", "mla.4s", "sdot"),
    "Graviton 2": ("aarch64-linux-gnu", "neoverse-n1", "+neon", "mla\t", "sdot"),
    "ARM without sdot": ("aarch64-linux-gnu", "cortex-a72", "+neon", "mla\t", "mla\t"),
    "AVX-512": ("x86_64-linux-gnu", "skylake-avx512", "+avx512bw", "vpmaddwd", "vpmaddubsw"),
    "VNNI": ("x86_64-linux-gnu", "znver4", "+avx512bw,+avx512vnni", "vpmaddwd", "vpdpbusd"),
    "VNNI, AVX2": ("x86_64-linux-gnu", "alderlake", "+avx2,+avxvnni", "vpmaddwd", "vpdpbusd"),
    "Windows, AVX2": ("x86_64-pc-windows-msvc", "haswell", "+avx2", "vpmaddwd", "vpmaddubsw"),
    "SSE2": ("x86_64-linux-gnu", "x86-64", "", "pmaddwd", "pmullw"),
}


def assembly(layer, triple, processor, features):
    """A function that runs the layer in int16 and then in int8."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = target_of(triple, processor, features)
    module = ir.Module()
    module.triple = triple
    function = ir.Function(module, ir.FunctionType(ir.VoidType(), [I16.as_pointer()] * 3), "layer")
    work, weights, bias = function.args
    builder = ir.IRBuilder(function.append_basic_block())
    dense.generate_layer(builder, target, layer, work, weights, bias)
    dense_int8.generate_layer(builder, target, layer, work, weights, scratch_at=0)
    builder.ret_void()

    parsed = llvm.parse_assembly(str(module))
    parsed.verify()
    machine = llvm.Target.from_triple(triple).create_target_machine(processor, features)
    return machine.emit_assembly(parsed)


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
def test_a_layer_compiles_to_vector_instructions(name):
    *target, for_int16, for_int8 = TARGETS[name]
    code = assembly(LAYERS["hidden1"], *target)
    assert for_int16 in code and for_int8 in code
    assert ("sdot" in code) == (for_int8 == "sdot")
