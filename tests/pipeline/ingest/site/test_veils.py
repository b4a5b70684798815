"""Pictures that are only light."""

import base64

import cv2
import numpy as np
from refstudy.briefs.color_math import distance

from fixtures.site_studies import PROSE, study_site

STYLE = """<!doctype html><style>body { margin: 0; background: #110f20; color: #fff; font: 18px sans-serif }
section { position: relative; height: 900px; display: flow-root }
.laid { position: absolute; width: 100%; height: 100% }
</style>"""
APART = np.hypot(*np.mgrid[-1:1:300j, -1:1:300j])


def picture(alpha, attributes):
    pixels = np.dstack([np.full((300, 300, 3), (249, 50, 133)), 255 * np.clip(alpha, 0, 1)]).astype(np.uint8)
    return (
        f'<img {attributes} src="data:image/png;base64,{base64.b64encode(cv2.imencode(".png", pixels)[1]).decode()}">'
    )


def test_translucent_light_is_a_glow_of_its_own_colour_and_no_picture(browser, tmp_path):
    glow = picture(0.8 * (1 - APART), "class=laid")
    cut_out = picture(np.maximum(APART < 0.4, 0.5 * (1 - APART)), "width=300")
    lines = picture(np.abs(APART - 0.8) < 0.01, "width=300")
    over = '<div style="position:relative;margin:300px;height:300px;background:#e90"></div>'
    html = f"{STYLE}<section>{glow}{PROSE}{over}</section><section>{PROSE}{cut_out}{lines}</section>"
    found = study_site(browser, browser.serve(html), tmp_path)
    site = found.findings.site
    assert [bool(one.veil) for one in found.view.elements if one.tag == "img"] == [True, False, False]
    [effect] = site.effects
    assert (effect.kind, distance(effect.colors[0], "#8532f9") < 2) == ("glow", True)
    assert site.scheme.picture_share < 0.1
    assert not any(ground.is_picture for ground in site.grounds)
