import pynvml
from flowdown.serve import Gpu, GpuMeter, GpuUsage


def refuse(*_, **__):
    raise pynvml.NVMLError(pynvml.NVML_ERROR_NOT_SUPPORTED)


def test_without_a_driver_every_reading_is_null(monkeypatch):
    monkeypatch.setattr(pynvml, "nvmlInit", refuse)
    with GpuMeter() as meter:
        pass
    assert meter.usage == GpuUsage()


def test_meter_keeps_the_peak_and_a_refused_reading_is_null(monkeypatch):
    used = iter([90, 40])
    monkeypatch.setattr("flowdown.serve.gpu.find_gpu", lambda: Gpu("card", None, 100, 9.0))
    monkeypatch.setattr(Gpu, "used_bytes", lambda self: next(used))
    monkeypatch.setattr(pynvml, "nvmlDeviceGetTotalEnergyConsumption", refuse)
    with GpuMeter(interval_s=600) as meter:
        pass
    assert meter.usage == GpuUsage(gpu="card", vram_used_bytes=40, vram_peak_bytes=90, energy_joules=None)
