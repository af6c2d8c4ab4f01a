"""Writes the parts of the docs that come from the running program."""

import base64
import io
import json
import subprocess
from pathlib import Path

from PIL import Image

from .demo import demo_profile
from .profile import BIN, ROOT, Profile
from .screenshots import take_screenshots

COMMANDS_PREAMBLE = """# Commands

What `cere COMMAND --help` says. `./dev docs` generates this page. [The command line](command-line.md) has the rest.
"""
SETTINGS_PREAMBLE = """# Settings

Change a setting in the window, under Settings, or with `cere config set KEY VALUE`. `cere config reset KEY`
restores its default. `./dev docs` generates this page from the settings' declarations.
"""


def settings_page(profile: Profile) -> str:
    page, category = SETTINGS_PREAMBLE, None
    for setting in profile.json("config", "list"):
        if setting["category"] != category:
            category = setting["category"]
            page += f"\n## {category}\n\n| Key | Setting | Default | Notes |\n| --- | --- | --- | --- |\n"
        default = (
            setting["placeholder"] if setting["defaultValue"] == "" else f"`{json.dumps(setting['defaultValue'])}`"
        )
        page += f"| `{setting['key']}` | {setting['section']}: {setting['label']} | {default} | {setting['help']} |\n"
    return page


def commands_page(profile: Profile) -> str:
    page = COMMANDS_PREAMBLE
    for line in profile.ok("--complete", "").splitlines():
        name = line.partition("\t")[0]
        text = "\n".join(
            row for row in profile.ok("help", name).splitlines() if not row.startswith(("  --json", "  --help"))
        )
        page += f"\n## {name}\n\n```text\n{text.strip()}\n```\n"
    return page


def draw_icons() -> None:
    look = json.loads(subprocess.check_output([BIN / "cere-avatar", "look", "cere"]))
    portrait = Image.open(io.BytesIO(base64.b64decode(look["portrait"])))
    for size in (48, 256):
        portrait.resize((size, size), Image.Resampling.LANCZOS).save(ROOT / f"packaging/cere-{size}.png", optimize=True)


def join_phone_screens() -> None:
    """The browser leg takes them."""
    paths = [BIN.parent / f"phone/{name}.png" for name in ("overview", "reply", "desktop")]
    if not all(path.exists() for path in paths):
        return
    screens, gap = [Image.open(path) for path in paths], 40
    width, height = screens[0].size
    sheet = Image.new("RGBA", (len(screens) * (width + gap) - gap, height))
    for place, screen in enumerate(screens):
        sheet.paste(screen, (place * (width + gap), 0))
    sheet.save(ROOT / "docs/images/phone.webp", quality=85)


def generated_pages(profile: Profile) -> dict[Path, str]:
    return {
        ROOT / "docs/protocol.schema.json": json.dumps(profile.rpc("protocol.schema"), indent=1) + "\n",
        ROOT / "docs/settings.md": settings_page(profile),
        ROOT / "docs/commands.md": commands_page(profile),
    }


def main() -> None:
    draw_icons()
    join_phone_screens()
    with demo_profile() as profile:
        for path, content in generated_pages(profile).items():
            path.write_text(content)
        profile.ok("avatars", "sheet", str(ROOT / "docs/images/cast.webp"))
        take_screenshots(profile, ROOT / "docs/images")


if __name__ == "__main__":
    main()
