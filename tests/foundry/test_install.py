import json
import posixpath
import re
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import run_program

from gm_tools import __version__
from gm_tools.commands.catalogue import commands
from gm_tools.commands.rights import Rights
from gm_tools.errors import Refusal
from gm_tools.hosts.foundry import install, pairing, protocol
from gm_tools.hosts.foundry.building import downloads, engine, release
from gm_tools.hosts.foundry.building.archives import unzipped


@pytest.fixture(autouse=True)
def no_engine(tmp_path_factory, monkeypatch):
    """Nothing has been built, and there is no Node.js to build with. A process that a test starts has none either."""
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(engine, "user_cache_path", lambda *_, **__: cache)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    monkeypatch.setenv("PATH", "")


@pytest.fixture
def built(monkeypatch):
    """Stands for the engine's files. tests/browser runs the real ones."""
    files = {engine.CONTENTS: json.dumps({"edition": engine.edition()}).encode(), f"{engine.FOLDER}files.bin": b"1"}
    monkeypatch.setattr(engine, "_build", lambda *_: files)
    return files


@pytest.fixture(autouse=True)
def usual(tmp_path, monkeypatch):
    """Where Foundry would keep its data. No test may find a real one."""
    monkeypatch.delenv("FOUNDRY_VTT_DATA_PATH", raising=False)
    monkeypatch.setattr(install, "_usual_places", lambda: [tmp_path / "usual", tmp_path / "second"])
    return tmp_path / "usual"


@pytest.fixture
def modules(tmp_path):
    return user_data(tmp_path / "My Foundry")


def user_data(folder):
    (folder / "Data" / "modules").mkdir(parents=True)
    return folder / "Data" / "modules"


def set_options(folder, text):
    (folder / "Config").mkdir(parents=True)
    (folder / "Config" / "options.json").write_text(text)


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_command_installs_and_says_what_is_next(modules):
    done = run_program("foundry", "Install", modules.parent.parent)
    assert done.returncode == 0
    manifest = json.loads((modules / "gm-tools" / "module.json").read_text())
    assert (manifest["id"], manifest["version"], manifest["socket"]) == ("gm-tools", __version__, True)
    assert all(text in done.stdout for text in (str(modules / "gm-tools"), manifest["title"], "/foundry"))


@pytest.mark.parametrize("words", [(), ("instal",), ("zip", "elsewhere")])
def test_other_words_get_the_usage(words, tmp_path):
    done = run_program("foundry", *words, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "gm-tools foundry install [FOLDER]" in done.stderr


@pytest.mark.parametrize("typed", ["{}", '"{}"', '{}"', "{}/", "{}/Data", "{}/Data/modules/", "{}/Data/modules/.."])
def test_takes_any_of_the_folders_however_it_is_typed(modules, typed):
    install.act("install " + typed.format(modules.parent.parent))
    assert files_in(modules / "gm-tools") == install.contents()


def test_a_user_data_folder_may_be_called_data_and_lack_modules(tmp_path):
    (tmp_path / "Data" / "Data").mkdir(parents=True)
    install.act(f"install {tmp_path / 'Data'}")
    assert (tmp_path / "Data" / "Data" / "modules" / "gm-tools" / "module.json").exists()


@pytest.mark.parametrize(
    ("name", "cause"), [("", "no Data folder"), ("missing", "There is no folder"), ("x" * 300, "There is no folder")]
)
def test_a_wrong_folder_is_refused_and_left_alone(tmp_path, name, cause):
    with pytest.raises(Refusal, match=cause):
        install.act(f"install {tmp_path / name}")
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("options", [None, "{}", '{"dataPath": null}', "[]", "not JSON"])
def test_finds_the_usual_folder(usual, options):
    found = user_data(usual)
    if options:
        set_options(usual, options)
    assert str(found / "gm-tools") in install.act("install")


def test_finds_the_second_place(tmp_path):
    found = user_data(tmp_path / "second")
    assert str(found / "gm-tools") in install.act("install")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test move the usual folder")
def test_the_command_finds_foundry_on_linux(tmp_path, monkeypatch):
    found = user_data(tmp_path / "share" / "FoundryVTT")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    assert str(found / "gm-tools") in run_program("foundry", "install").stdout


def test_follows_data_that_has_moved(usual, modules, tmp_path, monkeypatch):
    left_behind = user_data(usual)
    set_options(usual, json.dumps({"dataPath": str(modules.parent.parent)}))
    assert str(modules / "gm-tools") in install.act("install")
    named = user_data(tmp_path / "named")
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(tmp_path / "named"))
    assert str(named / "gm-tools") in install.act("install")
    assert not [*left_behind.iterdir()]


def test_data_on_a_missing_drive_is_not_installed_in_its_old_place(usual, tmp_path):
    user_data(usual)
    set_options(usual, json.dumps({"dataPath": str(tmp_path / "unplugged")}))
    with pytest.raises(Refusal, match="unplugged"):
        install.act("install")


def test_without_foundry_it_says_where_it_looked_and_what_to_do(usual):
    with pytest.raises(Refusal, match=rf"(?s){re.escape(str(usual))}.*User Data Path.*foundry zip"):
        install.act("install")
    assert not usual.exists()


def test_replaces_an_older_copy_whole(modules):
    target = install.install(modules)
    (target / "scripts" / "retired.mjs").write_text("")
    (target / "scripts" / "main.mjs").write_text("older")
    install.act(f"install {target}")
    assert files_in(target) == install.contents()
    assert [*modules.iterdir()] == [target]


@pytest.mark.parametrize("name", ["notes.txt", "module.json"])
def test_never_replaces_what_is_not_ours(modules, name):
    (modules / "gm-tools").mkdir()
    (modules / "gm-tools" / name).write_text('{"id": "gm-tools", "authors": [{"name": "Mira"}]}')
    before = files_in(modules)
    with pytest.raises(Refusal, match="something other than this module"):
        install.install(modules)
    assert files_in(modules) == before


@pytest.mark.parametrize(("step", "name"), [("write_bytes", "main.mjs"), ("rename", "gm-tools"), ("rename", "new")])
def test_a_failed_install_leaves_the_older_copy(modules, monkeypatch, step, name):
    (install.install(modules) / "scripts" / "main.mjs").write_text("older")
    before, real = files_in(modules), getattr(Path, step)

    def failing(path, argument):
        if path.name == name:
            raise PermissionError(13, "Access is denied")
        return real(path, argument)

    monkeypatch.setattr(Path, step, failing)
    with pytest.raises(Refusal, match="Access is denied"):
        install.install(modules)
    assert files_in(modules) == before


def test_the_zip_unpacks_to_the_installed_module(tmp_path, modules):
    (here := tmp_path / "here").mkdir()
    install.pack(here, {})
    assert run_program("foundry", "zip", cwd=here).returncode == 0
    (path,) = here.iterdir()
    install.install(modules)
    with ZipFile(path) as packed:
        assert {name: packed.read(name) for name in packed.namelist()} == files_in(modules)
        assert all(entry.external_attr >> 16 & 0o004 for entry in packed.filelist)


@pytest.mark.parametrize("action", ["install {}", "zip"])
def test_without_the_engine_it_says_that_the_prompt_is_needed(modules, action, monkeypatch):
    monkeypatch.chdir(modules)
    said = install.act(action.format(modules))
    assert all(text in said for text in ("needs the gm-tools prompt", "Node.js", "/foundry"))
    assert "replaced" not in said


def test_the_engine_is_included_and_is_built_only_once(modules, built, monkeypatch):
    assert "needs the gm-tools prompt" not in install.act(f"install {modules}")
    assert built.items() <= files_in(modules / "gm-tools").items()
    monkeypatch.delattr(engine, "_build")
    monkeypatch.chdir(modules)
    install.act("zip")
    assert unzipped((modules / install.ZIP_NAME).read_bytes())[f"gm-tools/{engine.FOLDER}files.bin"] == b"1"


def test_an_installed_engine_of_this_edition_is_kept(modules):
    own = {engine.CONTENTS: json.dumps({"edition": engine.edition()}).encode(), f"{engine.FOLDER}files.bin": b"1"}
    target = install.install(modules, own)
    assert "needs the gm-tools prompt" not in install.act(f"install {modules}")
    assert files_in(target) == install.contents(own)


def test_it_says_so_when_another_edition_of_the_engine_has_to_go(modules):
    target = install.install(modules, {engine.CONTENTS: b'{"edition": "older"}'})
    assert "The copy that it replaced had the engine" in install.act(f"install {modules}")
    assert files_in(target) == install.contents()


def test_a_download_that_is_not_the_pinned_one_is_refused_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "run", lambda _purpose, _command, folder: (folder / "a.whl").write_bytes(b"other"))
    with pytest.raises(Refusal, match="pinned checksum"):
        downloads.fetched(downloads.WHEELS[0], tmp_path)
    assert not [*tmp_path.iterdir()]


def test_a_release_has_one_manifest_beside_its_zip_and_in_it(tmp_path, built):
    packed = release.release("https://example.org/inn/tools/", tmp_path)
    beside = (tmp_path / "module.json").read_bytes()
    assert unzipped(packed.read_bytes())["gm-tools/module.json"] == beside
    manifest = json.loads(beside)
    assert manifest["manifest"] == "https://example.org/inn/tools/releases/latest/download/module.json"
    assert manifest["download"] == f"https://example.org/inn/tools/releases/download/v{__version__}/{packed.name}"


def test_no_release_is_made_without_the_engine(tmp_path):
    with pytest.raises(Refusal, match=r"Node\.js"):
        release.release("https://example.org/inn/tools", tmp_path)
    assert not [*tmp_path.iterdir()]


def test_every_file_that_the_module_names_is_in_it():
    files = install.contents()
    manifest = json.loads(files["module.json"])
    imports = {
        posixpath.normpath(f"{path}/../{name.decode()}")
        for path, text in files.items()
        for name in re.findall(rb'(?m)^import .* from "(\..+)"', text)
    }
    assert imports
    assert {*manifest["esmodules"], *manifest["styles"], *imports} <= {*files}


def test_the_module_and_the_prompt_agree_on_their_numbers():
    written = dict(re.findall(r"const (\w+) = (\d+);", install.contents()["scripts/protocol.mjs"].decode()))
    for name in ("VERSION", "WRONG_CODE", "WRONG_VERSION", "TOO_MANY"):
        assert int(written[name]) == getattr(protocol, name)
    assert int(written["DEFAULT_PORT"]) == pairing.DEFAULT_PORT


def test_each_macro_is_a_file_to_import_with_a_command_that_its_user_may_give():
    files = install.contents()
    macros = {name: json.loads(text) for name, text in files.items() if name.startswith("macros/")}
    assert len(macros) == len(json.loads(files["hotbar.json"]))
    assert macros["macros/player/same-bet.json"]["command"] == "/tavern rebet"
    for name, macro in macros.items():
        command = commands()[macro["command"].removeprefix("/tavern ")]
        assert command.rights <= (Rights.GM if name.startswith("macros/gm/") else Rights.PLAYER)
        assert macro["type"] == "chat"
        assert macro["_stats"]["coreVersion"].startswith("12.")
