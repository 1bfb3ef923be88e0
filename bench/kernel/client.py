"""Reads a request a line: start a side's kernel, or time a cell from its sending to its reply and idle status."""

import json
import subprocess
import sys
import time

from jupyter_client.manager import start_new_kernel

kernels = {}


def stop(side):
    manager, client = kernels.pop(side)
    client.stop_channels()
    manager.shutdown_kernel()


def execute(client, code):
    messages = []
    start = time.perf_counter_ns()
    reply = client.execute_interactive(code, allow_stdin=False, output_hook=messages.append, timeout=600)
    took = time.perf_counter_ns() - start
    text = "".join(m["content"].get("text", "") + m["content"].get("evalue", "") for m in messages)
    return {"ok": reply["content"]["status"] == "ok", "text": text, "nanoseconds": took}


try:
    for line in sys.stdin:
        request = json.loads(line)
        side, answer = request["side"], {"ok": True}
        if "kernel" in request:
            if side in kernels:
                stop(side)
            kernels[side] = start_new_kernel(kernel_name=request["kernel"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        else:
            answer = execute(kernels[side][1], request["code"])
        print(json.dumps(answer), flush=True)
finally:
    for side in list(kernels):
        stop(side)
