"""What each processor offers a matrix product: its registers, and its multiply-add instructions.

One instruction multiplies a *group* of adjacent inputs by as many weights, for each lane of sums:

    int16              sum32 += a0*w0 + a1*w1                    pmaddwd, then an addition
    int8               sum16 += a0*w0 + a1*w1                    pmaddubsw, then an addition
    int8, with VNNI    sum32 += a0*w0 + a1*w1 + a2*w2 + a3*w3    vpdpbusd alone
    int8, on ARM       the same, but the inputs are signed too    sdot alone

Sums wrap, and of an int8 sum only 16 bits are kept, so all targets give the same numbers.
"""

import functools
from typing import Any, NamedTuple

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core.registry import cpu_target

from .vectors import I8, I32, call, constant

# For each width of register and of weight, the instruction that multiplies and adds pairs.
_X86_PAIRS = {
    (512, 16): "llvm.x86.avx512.pmaddw.d.512",
    (256, 16): "llvm.x86.avx2.pmadd.wd",
    (128, 16): "llvm.x86.sse2.pmadd.wd",
    (512, 8): "llvm.x86.avx512.pmaddubs.w.512",
    (256, 8): "llvm.x86.avx2.pmadd.ub.sw",
}


class Target(NamedTuple):
    bits: int
    """The width of a register."""
    registers: int
    """The registers to spend on sums."""
    x86: bool = True
    vnni: bool = False
    sdot: bool = False

    def group_size(self, weight_bits: int) -> int:
        return 4 if (self.vnni or self.sdot) and weight_bits == 8 else 2


@functools.cache
def current_target() -> Target:
    """The processor for which numba compiles."""
    return target_of(*cpu_target.target_context.codegen().magic_tuple())


def target_of(triple: str, processor: str, feature_list: str) -> Target:
    features = feature_list.split(",")
    if "+avx512bw" in features:
        return Target(bits=512, registers=20, vnni="+avx512vnni" in features)
    if "+avx2" in features:
        return Target(bits=256, registers=10, vnni="+avxvnni" in features)
    if triple.startswith("x86_64"):
        return Target(bits=128, registers=10)
    return Target(
        bits=128, registers=20, x86=False, sdot=_has_sdot(triple, processor, feature_list)
    )


def _has_sdot(triple: str, processor: str, features: str) -> bool:
    """Whether LLVM uses sdot here. It knows by the processor's name, and lists no such feature."""
    module = ir.Module()
    as_bytes, as_words = ir.VectorType(I8, 16), ir.VectorType(I32, 16)
    function = ir.Function(module, ir.FunctionType(I32, [as_bytes] * 2), "probe")
    builder = ir.IRBuilder(function.append_basic_block())
    products = builder.mul(*(builder.sext(vector, as_words) for vector in function.args))
    builder.ret(call(builder, "llvm.vector.reduce.add.v16i32", I32, products))
    machine = llvm.Target.from_triple(triple).create_target_machine(processor, features)
    return "sdot" in machine.emit_assembly(llvm.parse_assembly(str(module)))


def multiply_add(builder: Any, target: Target, sums: Any, inputs: Any, weights: Any) -> Any:
    """Each lane of ``sums``, plus the dot product of its groups of inputs and of weights."""
    if target.group_size(weights.type.element.width) == 4:
        return _dot_four_bytes(builder, target, sums, inputs, weights)
    return builder.add(sums, _multiply_pairs(builder, target, inputs, weights))


def _dot_four_bytes(builder: Any, target: Target, sums: Any, inputs: Any, weights: Any) -> Any:
    if target.sdot:
        return call(builder, "llvm.aarch64.neon.sdot.v4i32.v16i8", sums.type, sums, weights, inputs)
    if llvm.llvm_version_info < (22,):  # these declare the bytes as lanes of 32 bits
        inputs, weights = builder.bitcast(inputs, sums.type), builder.bitcast(weights, sums.type)
    instruction = f"llvm.x86.avx512.vpdpbusd.{32 * sums.type.count}"
    return call(builder, instruction, sums.type, sums, inputs, weights)


def _multiply_pairs(builder: Any, target: Target, left: Any, right: Any) -> Any:
    """Lane *i* is ``left[2i] * right[2i] + left[2i+1] * right[2i+1]``, in twice their bits."""
    weight_bits = right.type.element.width
    sum_type = ir.VectorType(ir.IntType(2 * weight_bits), right.type.count // 2)
    instruction = _X86_PAIRS.get((right.type.count * weight_bits, weight_bits))
    if instruction and target.x86:
        return call(builder, instruction, sum_type, left, right)

    # Without the instruction, shifts take each lane of sums apart into its two halves.
    half = constant(sum_type, weight_bits)

    def halves(pairs: Any, signed: bool) -> tuple[Any, Any]:
        shift_down = builder.ashr if signed else builder.lshr
        lanes = builder.bitcast(pairs, sum_type)
        return shift_down(builder.shl(lanes, half), half), shift_down(lanes, half)

    inputs, weights = halves(left, signed=weight_bits == 16), halves(right, signed=True)
    return builder.add(builder.mul(inputs[0], weights[0]), builder.mul(inputs[1], weights[1]))
