from harness import petchecks


def test_only_her_outline_takes_clicks_above_a_fullscreen_window(cere, hyprland):
    petchecks.check_only_her_outline_takes_clicks(cere, hyprland)
    assert cere.interface()["surfaces"] == "layer-shell"
