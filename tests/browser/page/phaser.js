// Draws a scene with Phaser, which has to be told of each page and of the scale.

import * as Phaser from "/modules/phaser/dist/phaser.esm.js";

export async function draw({ size: [width, height], font, items }) {
  const first = await (await fetch("/art/atlas-0.json")).json();
  const { scale, related_multi_packs: others = [] } = first.meta;
  const pages = ["atlas-0.json", ...others];

  function preload() {
    this.load.setPath("/art");
    pages.forEach((page) => this.load.atlas(page, page.replace(".json", ".png"), page));
    if (font) this.load.bitmapFont(font, `${font}.png`, `${font}.fnt`);
  }

  function create() {
    for (const { at, frame, text } of items) {
      if (text) {
        this.add.bitmapText(...at, font, text);
      } else {
        const page = pages.find((it) => this.textures.get(it).has(frame));
        this.add.image(...at, page, frame).setScale(1 / scale);
      }
    }
  }

  const game = new Phaser.Game({
    type: Phaser.WEBGL,
    width,
    height,
    pixelArt: true,
    banner: false,
    audio: { noAudio: true },
    scene: { preload, create },
  });
  return new Promise((resolve) => {
    game.events.on(Phaser.Core.Events.POST_RENDER, () => {
      if (game.scene.isActive("default")) resolve(game.canvas.toDataURL());
    });
  });
}
