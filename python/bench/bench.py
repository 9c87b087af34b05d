"""The package's speed on a GPU, in microseconds. It needs PyTorch, and websocket-client."""

import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import baton
import torch

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import Browser


def time_us(step: Callable[[], object], count: int, finish: Callable[[], object]) -> float:
    """The mean of so many steps, with the GPU's work done."""
    finish()
    start = time.perf_counter()
    for _ in range(count):
        step()
    finish()
    return 1e6 * (time.perf_counter() - start) / count


def whole_frame() -> None:
    image = torch.rand(3, 2160, 3840, device="cuda")
    pinned = torch.empty(2160, 3840, 3, dtype=torch.uint8, pin_memory=True)

    def download() -> None:
        pinned.copy_((image * 255).byte().permute(1, 2, 0).contiguous())

    with baton.Viewer(size=(1920, 1080), headless=True) as viewer:

        def frame() -> None:
            viewer.image(image)
            viewer.show()

        frame()
        own = statistics.median(time_us(frame, 2000, viewer.pixels) for _ in range(3))
    peer = statistics.median(time_us(download, 200, torch.cuda.synchronize) for _ in range(5))
    print(f"python/image/4k {own:8.0f}   as bytes to pinned host memory: {peer:.0f}")


def watch(address: str, pictures: Any) -> None:
    browser = Browser(address, (1280, 720))
    while browser.next_picture():
        pictures.value += 1


def show_in_a_loop() -> None:
    """Steps of about 1 ms, with and without `show`, while a browser watches."""
    image = torch.rand(3, 512, 512, device="cuda")
    matrix = torch.rand(1700, 1700, device="cuda")

    def on_gpu() -> None:
        for _ in range(4):
            matrix @ matrix

    def on_gpu_and_wait() -> None:
        on_gpu()
        torch.cuda.synchronize()

    def on_host() -> None:
        end = time.perf_counter() + 1e-3
        while time.perf_counter() < end:
            pass

    baton.configure(serve=True)
    baton.show(image)
    processes = multiprocessing.get_context("spawn")
    pictures = processes.Value("i")
    watcher = processes.Process(target=watch, args=(baton.address(), pictures), daemon=True)
    watcher.start()
    while not pictures.value:
        time.sleep(0.1)

    def measure(name: str, work: Callable[[], None]) -> None:
        def step(shows: bool) -> None:
            work()
            image.add_(0.01).frac_()
            if shows:
                baton.show(image)

        bare, shown, rates = [], [], []
        for _ in range(5):
            bare.append(time_us(lambda: step(False), 500, torch.cuda.synchronize))
            before = pictures.value
            shown.append(time_us(lambda: step(True), 1000, torch.cuda.synchronize))
            rates.append((pictures.value - before) / (shown[-1] / 1000))
            time.sleep(0.5)  # The last picture is sent again, without loss.
        own, base, rate = map(statistics.median, (shown, bare, rates))
        print(
            f"python/show/{name:4}{own:8.0f}   {own / base - 1:+.1%} on {base:.0f}, "
            f"at {rate:.0f} pictures a second"
        )

    measure("gpu", on_gpu)
    measure("wait", on_gpu_and_wait)
    measure("host", on_host)
    watcher.terminate()


if __name__ == "__main__":
    whole_frame()
    show_in_a_loop()
