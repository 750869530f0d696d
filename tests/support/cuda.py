"""Another process that takes memory from the card, as vLLM does. It needs the driver alone, and no CUDA toolkit."""

import ctypes
import json
import os
import subprocess
import sys
import uuid
from contextlib import contextmanager


@contextmanager
def holding(size, variables=None):
    """Holds `size` bytes through the block, and gives what CUDA saw before it took them."""
    command, environment = [sys.executable, __file__, str(int(size))], {**os.environ, **(variables or {})}
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        line = child.stdout.readline()
        assert line, f"CUDA did not give {size:,.0f} bytes"
        yield json.loads(line)


def hold_until_input_ends(size):
    driver = ctypes.CDLL("libcuda.so.1")

    def call(name, *arguments):
        if status := getattr(driver, name)(*arguments):
            sys.exit(f"{name} failed with {status}")

    device, context, identity = ctypes.c_int(), ctypes.c_void_p(), ctypes.create_string_buffer(16)
    free, total, address = ctypes.c_size_t(), ctypes.c_size_t(), ctypes.c_uint64()
    call("cuInit", 0)
    call("cuDeviceGet", ctypes.byref(device), 0)
    call("cuDeviceGetUuid", identity, device)
    call("cuDevicePrimaryCtxRetain", ctypes.byref(context), device)
    call("cuCtxSetCurrent", context)
    call("cuMemGetInfo_v2", ctypes.byref(free), ctypes.byref(total))
    call("cuMemAlloc_v2", ctypes.byref(address), ctypes.c_size_t(size))
    call("cuMemsetD8_v2", address, 1, ctypes.c_size_t(size))
    call("cuCtxSynchronize")
    seen = {"uuid": f"GPU-{uuid.UUID(bytes=identity.raw)}", "free": free.value, "total": total.value}
    print(json.dumps(seen), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    hold_until_input_ends(int(sys.argv[1]))
