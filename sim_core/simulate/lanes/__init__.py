"""The parts of the kernel. Each works on a block of simulations, side by side in lanes.

Every inner loop runs over the lanes with no branch, so that LLVM vectorises it. Keep it so, and
keep the explicit `int16` and `float32`, without which numba widens to 64 bits. Use each 16-bit
value that a loop reads, whatever the lane holds. Only AVX-512 can load one on a condition, so on
other processors LLVM gives up on that loop, and it takes thirty times as long.
"""
