"""Import, signals, forks, exit and memory, each in a process of its own."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import Library, finish, start_script


def test_importing_loads_neither_cuda_nor_gl() -> None:
    loaded = finish(start_script("print(open('/proc/self/maps').read(), *sys.modules)"))
    assert "_core" in loaded
    assert re.findall(r"libcuda\.|libE?GL", loaded) == []
    assert {"torch", "cupy"}.isdisjoint(loaded.split())


@pytest.mark.parametrize(
    "work", ["baton.wait()", "while True: baton.show(np.eye(99))", "baton.profile(quick=False)"]
)
def test_ctrl_c_is_a_keyboard_interrupt(work: str) -> None:
    script = start_script(f"""
        import signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        baton.show(np.eye(99))
        try:
            # The timer needs the GIL.
            threading.Timer(0.3, os.kill, (os.getpid(), {signal.SIGINT.value})).start()
            {work}
        except KeyboardInterrupt:
            print("interrupted")
        """)
    assert finish(script) == "interrupted\n"


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "viewer.itself = viewer; del viewer; gc.collect()",
        "threading.Thread(target=draw_for_ever, daemon=True).start(); time.sleep(0.1)",
        "threading.Thread(target=viewer.close).start()",
        "import atexit; atexit.register(baton.show, np.eye(9))",
    ],
)
def test_exit(ending: str, device: str) -> None:
    script = start_script(f"""
        import contextlib, gc, threading
        class Own(baton.Viewer): pass
        baton.configure(device="{device}")
        baton.show(np.eye(9))
        viewer = Own(size=(64, 64), serve=True, device="{device}")
        camera = viewer.split(2)[0].camera
        def draw():
            baton.show(np.eye(9))
            viewer.slider("gain", 0.5, 0, 1)
            viewer.image(np.eye(9))
            viewer.show()
        def draw_for_ever():
            with contextlib.suppress(baton.Error):
                while True: draw()
        draw()
        {ending}
        print("done")
        """)
    assert finish(script) == "done\n"


def test_a_forked_child_is_refused_and_harms_nothing(device: str) -> None:
    script = start_script(f"""
        baton.configure(size=(4, 4), device="{device}")
        baton.show(np.zeros((4, 4, 3)))
        viewer = baton.Viewer(size=(4, 4), headless=True, device="{device}")
        if os.fork() == 0:
            try:
                baton.show(np.eye(9))
            except baton.Error as error:
                print("spawn" in str(error))
            del viewer
            sys.exit()
        print(os.wait()[1])
        baton.show(np.ones((4, 4, 3)))
        viewer.show()
        print(baton.pixels().min())
        """)
    assert finish(script).split() == ["True", "0", "255"]


def test_pytorch_can_be_imported_after_it() -> None:
    pytest.importorskip("torch")
    subprocess.run([sys.executable, "-c", "import baton, torch"], check=True)


def test_a_data_loader_with_workers(device: str) -> None:
    pytest.importorskip("torch")
    script = start_script(f"""
        import torch
        baton.configure(size=(4, 4))
        data = [torch.full((3, 4, 4), level, dtype=torch.uint8) for level in range(9)]
        for epoch in range(2):
            for batch in torch.utils.data.DataLoader(data, num_workers=2):
                baton.show(batch.to("{device}"), layout="NCHW")
        print(baton.pixels().max())
        """)
    assert finish(script) == "8\n"


def test_memory_is_flat_over_many_frames(library: Library) -> None:
    script = start_script(f"""
        import ctypes, {library.module.__name__} as module
        def held():
            ctypes.CDLL(None).malloc_trim(0)  # What is free stays resident otherwise.
            host = int(open("/proc/self/statm").read().split()[1]) * 4096
            free, total = ctypes.c_size_t(), ctypes.c_size_t()
            if "{library.device}" == "cuda":
                driver, context = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p()
                driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
                driver.cuCtxSetCurrent(context)
                assert driver.cuMemGetInfo_v2(ctypes.byref(free), ctypes.byref(total)) == 0
            return np.array([host, total.value - free.value]) / 2**20
        baton.configure(size=(32, 32), device="{library.device}")
        viewer = baton.Viewer(size=(32, 32), headless=True, device="{library.device}")
        def frames(count):
            for _ in range(count):
                array = module.ones((3, 16, 16))
                if "{library.name}" == "torch": array = array.to("{library.device}")
                baton.show(array)
                viewer.image(array)
                viewer.show()
            return held()
        before = frames(2000)
        print(*(frames(10_000) - before))
        """)
    host, gpu = map(float, finish(script).split())
    assert host < 1
    assert gpu < 1


@pytest.mark.parametrize("name", ["learn_image", "particles", "own_gl"])
@pytest.mark.parametrize("module", ["numpy", "torch"])
def test_examples(name: str, module: str, tmp_path: Path) -> None:
    pytest.importorskip(module)
    if name == "own_gl":
        pytest.importorskip("moderngl")
    path = Path(__file__).parents[2] / "examples" / "python" / f"{name}.py"
    picture = tmp_path / "last.png"
    arguments = [str(path), f"--{module}", "--steps", "3", "--save", str(picture)]
    finish(start_script(f"os.execv({sys.executable!r}, {[sys.executable, *arguments]})"))
    assert picture.stat().st_size > 20_000
