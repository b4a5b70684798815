"""Makes beat_network.npz. The product imports nothing from here.

Unpack these Debian 12 packages into one folder with `dpkg -x`, install jax, optax, mido and tinysoundfont, then run

    python -m training.beats.material PACKAGES_FOLDER MATERIAL_FOLDER
    python -m training.beats.train MATERIAL_FOLDER

| Package | Gives | By | Licence |
|---|---|---|---|
| mma | accompaniment patterns | Bob van der Poel and contributors | GPL-2.0-or-later |
| openttd-openmsx | MIDI songs | the OpenMSX authors | GPL-2.0 |
| simutrans-data | MIDI songs | the Simutrans team | Artistic-1.0 |
| planetblupi-music-midi | MIDI songs | Daniel Roux, Epsitec, D. Dumoulin, M. Schroeter | GPL-3.0-or-later |
| fluid-soundfont-gm | instruments | Frank Wen | MIT |
| timgm6mb-soundfont | instruments | Tim Brechbill and David Bolton | GPL-2.0 |
| asterisk-core-sounds-{en,fr}-g722 | speech | Allison Smith, June Wallack | CC-BY-SA-3.0 |
| asterisk-core-sounds-it-g722 | speech | Carlo Flora | CC-BY-3.0 |

Each package is at https://packages.debian.org/bookworm/NAME, and each licence at https://spdx.org/licenses/.

The beats are those of the scores, so no one labelled them. One song in ten is held back.
"""
