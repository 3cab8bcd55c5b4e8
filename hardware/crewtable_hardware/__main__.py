"""`make hardware`: brings the folders under builds/ up to date."""

import click

from crewtable.cli.failures import explained
from crewtable.errors import CrewtableError
from crewtable.profile import Profile, built_in_profiles, load_profile
from crewtable_hardware.outputs import BUILDS, HARDWARE, documents, meshes, update


def _load(name: str) -> Profile:
    profile = load_profile(name)
    if profile.name.lower() in built_in_profiles() and profile != load_profile(profile.name):
        raise CrewtableError(
            f"{name} would replace the built-in drawings of {profile.name}. Change its `name`."
        )
    return profile


@click.command()
@click.argument("profiles", nargs=-1)
@click.option("--stl/--no-stl", default=True, help="Make the files for a 3D printer too.")
@click.option("--force", is_flag=True, help="Make files again even if they are up to date.")
def main(profiles: tuple[str, ...], stl: bool, force: bool) -> None:
    """Makes the drawings of PROFILES, which are names or files; by default, all built-in ones."""
    with explained():
        for profile in [_load(name) for name in profiles or built_in_profiles()]:
            folder = BUILDS / profile.name
            jobs = {
                folder: documents(profile),
                **({folder / "stl": meshes(profile)} if stl else {}),
            }
            for target, outputs in jobs.items():
                for path in update(outputs, target, force):
                    click.echo(path.relative_to(HARDWARE.parent))
            click.echo(f"Up to date: {folder.relative_to(HARDWARE.parent) / 'README.md'}")


if __name__ == "__main__":
    main()
