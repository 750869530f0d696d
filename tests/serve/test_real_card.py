"""What Flowdown reads through NVML, held against CUDA and nvidia-smi. The card must be idle."""

import subprocess
import time

import pytest
from flowdown.serve import GpuMeter, best_profile, find_gpu, load_profile, open_reader_engine, plan_memory
from flowdown.serve.launch import vllm_arguments, vllm_variables
from flowdown.serve.plan import GIB, OVERHEAD_GIB
from support.asking import days_request
from support.cuda import holding
from support.fake_server import FakeServer

MIB = 2**20


@pytest.fixture(autouse=True)
def gpu():
    return find_gpu() or pytest.skip("no NVIDIA GPU: NVML finds no card")


def test_card_is_the_one_that_nvidia_smi_describes(gpu):
    query = ["--query-gpu=name,memory.total,compute_cap", "--format=csv,noheader,nounits", f"--id={gpu.uuid}"]
    name, mib, capability = subprocess.check_output(["nvidia-smi", *query], text=True).strip().split(", ")
    assert (gpu.name, gpu.total_bytes // MIB, gpu.compute_capability) == (name, int(mib), float(capability))


def test_variables_for_vllm_open_the_card_that_is_measured(gpu):
    with holding(MIB, vllm_variables(load_profile("gpu-16"))) as cuda:
        assert cuda["uuid"] == gpu.uuid


def test_meter_keeps_a_peak_that_another_process_has_given_back(gpu):
    before, variables = gpu.used_bytes(), vllm_variables(load_profile("gpu-16"))
    with GpuMeter(interval_s=0.01) as meter, holding(2 * GIB, variables):
        while meter.usage.vram_peak_bytes < before + 2 * GIB or meter.usage.energy_joules == 0:
            time.sleep(0.01)
    assert 2 <= (meter.usage.vram_peak_bytes - before) / GIB <= 2 + OVERHEAD_GIB
    assert meter.usage.vram_used_bytes < before + GIB
    assert meter.usage.energy_joules > 0


def test_call_records_the_memory_that_another_process_holds(gpu):
    with (
        holding(2 * GIB, vllm_variables(load_profile("gpu-16"))),
        FakeServer(lambda body: {"days": 45}) as server,
        open_reader_engine(server.url) as (engine, _, _),
    ):
        (reply,) = engine.ask([days_request()])
    assert 2 * GIB <= reply.call.vram_used_bytes <= reply.call.vram_peak_bytes <= gpu.total_bytes


def test_card_gives_the_share_that_vllm_asks_for_and_all_that_the_plan_counts():
    profile = best_profile()
    if profile.card is None:
        pytest.skip("no NVIDIA GPU that a shipped profile fits")
    plan = plan_memory(profile)
    arguments = vllm_arguments(profile, profile.reader, 8000, plan.vram_gb)
    share = float(arguments[arguments.index("--gpu-memory-utilization") + 1])
    planned = sum(model.weights_gib + model.kv_cache_gib for model in plan.models)
    with holding(planned * GIB, vllm_variables(profile)) as cuda:
        assert cuda["free"] >= share * cuda["total"]
