import pytest

from crewtable.firmware import bundle
from crewtable.firmware.folding import Folder
from crewtable.profile import load_profile


def run(sources, module="user"):
    names = {}
    exec(Folder(sources).folded(module), names)
    return names


def test_every_module_compiles_for_the_esp32():
    files = bundle.firmware_files(load_profile("table"))
    compiled = {path.removesuffix(".mpy") + ".py" for path in files if path.endswith(".mpy")}
    assert compiled == set(bundle.sources()) - {bundle.MAIN}
    assert all(data[:2] == b"M\6" for path, data in files.items() if path.endswith(".mpy"))


def test_constants_fold_across_modules_and_their_imports_go():
    sources = {
        "pkg.base": "ONE = 1\nNAME = 'x'",
        "pkg.more": "from pkg.base import ONE\nMINUS = -ONE\nTWO = ONE << 1",
        "user": (
            "from pkg import more as m\nfrom pkg.base import NAME\nOWN = m.TWO + 1\nLIST = [OWN]\n"
            "def f():\n    from pkg.more import MINUS\n    return MINUS ** 2, f'{NAME}{OWN:>2}'"
        ),
    }
    names = run(sources)
    assert names["f"]() == (1, "x 3")
    assert names["LIST"] == [3]
    assert not {"m", "NAME", "OWN"} & set(names)


def test_imports_for_types_alone_go():
    assert "TYPE_CHECKING" not in run(
        {"user": "TYPE_CHECKING = False\nif TYPE_CHECKING: import no"}
    )


def test_a_constant_that_cannot_be_folded_stops_the_build():
    with pytest.raises(ValueError, match="user line 2: import ONE by its module"):
        run({"pkg.base": "ONE = 1", "user": "def f(module):\n    return module.ONE"})
