// Draws a scene with PixiJS, which is told nothing of scales, anchors or pages.

import * as PIXI from "/modules/pixi.js/dist/pixi.mjs";

export async function draw({ size: [width, height], font, items }) {
  PIXI.TextureSource.defaultOptions.scaleMode = "nearest";
  const app = new PIXI.Application();
  await app.init({ width, height, background: "black", preference: "webgl", autoStart: false });

  const sheet = await PIXI.Assets.load("/art/atlas-0.json");
  const animations = Object.assign({}, ...[sheet, ...sheet.linkedSheets].map((it) => it.animations));
  const face = font && (await PIXI.Assets.load(`/art/${font}.fnt`));

  const create = ({ frame, animation, index, text }) => {
    if (frame) return PIXI.Sprite.from(frame);
    if (text) {
      const { fontFamily, baseMeasurementFontSize: fontSize } = face;
      return new PIXI.BitmapText({ text, style: { fontFamily, fontSize } });
    }
    const sprite = new PIXI.AnimatedSprite(animations[animation]);
    sprite.gotoAndStop(index);
    return sprite;
  };
  for (const item of items) {
    app.stage.addChild(create(item)).position.set(...item.at);
  }
  app.render();
  return app.canvas.toDataURL();
}
