// Puts the tool's shapes on the graphics card, and draws many of one at a time.

import { request } from "./server.js";

const ATTRIBUTES = ["POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0"];

/** As `src/assets/model/render.rs` lights a sprite. `y` is up here, and `z` runs down the map. */
const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec3 place;
layout(location = 5) in vec3 turnScaleNumber;
uniform mat4 view;
uniform vec4 color;
uniform bool isLit;
out vec2 at;
out vec4 tinted;
out vec2 frontAndBack;
flat out vec4 name;
void main() {
  float sine = sin(turnScaleNumber.x), cosine = cos(turnScaleNumber.x);
  mat3 turn = mat3(cosine, 0, sine, 0, 1, 0, -sine, 0, cosine);
  gl_Position = view * vec4(place + turn * position * turnScaleNumber.y, 1);
  vec2 sides = vec2(1, -1), sun = sides * dot(turn * normal, vec3(-0.447, 0.745, 0.497));
  frontAndBack = isLit ? 0.42 + 0.13 * normal.y * sides + 0.62 * max(sun, 0.0) : vec2(1);
  tinted = color * tint;
  at = uv;
  name = vec4(ivec3(int(turnScaleNumber.z)) >> ivec3(0, 8, 16) & 255, 255) / 255.0;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D image;
uniform vec3 glow;
uniform vec2 leastAndFixedAlpha;
uniform bool isNaming;
in vec2 at;
in vec4 tinted;
in vec2 frontAndBack;
flat in vec4 name;
out vec4 result;
void main() {
  vec4 texel = texture(image, at);
  float alpha = texel.a * tinted.a;
  if (alpha < leastAndFixedAlpha.x) discard;
  alpha = max(alpha, leastAndFixedAlpha.y);
  vec3 light = pow(texel.rgb / max(texel.a, 0.004), vec3(2.2)) * tinted.rgb;
  light = light * (gl_FrontFacing ? frontAndBack.x : frontAndBack.y) + glow;
  result = isNaming ? name : vec4(pow(light, vec3(1.0 / 2.2)) * alpha, alpha);
}`;

/**
 * @typedef {object} Surface
 * @property {WebGLVertexArrayObject} arrays
 * @property {number} count
 * @property {WebGLTexture} texture
 * @property {any} material As glTF has it.
 */

export class Painter {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = gl.createProgram();
    for (const [at, kind] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, [VERTEX_SHADER, FRAGMENT_SHADER][at]);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.vertexAttrib4f(ATTRIBUTES.indexOf("COLOR_0"), 1, 1, 1, 1);
    this.instances = gl.createBuffer();
    this.white = this.#texture(new ImageData(new Uint8ClampedArray(4).fill(255), 1), {});
  }

  /** @param {string} name */
  uniform = (name) => this.gl.getUniformLocation(this.program, name);

  /**
   * It reads only such GLB files as the tool writes.
   * @param {object} query
   * @returns {Promise<Surface[]>}
   */
  async load(query) {
    const [{ gl }, file] = [this, await (await request("shape", query)).arrayBuffer()];
    const jsonEnd = 20 + new DataView(file).getUint32(12, true);
    const json = JSON.parse(new TextDecoder().decode(file.slice(20, jsonEnd)));
    /** @param {{bufferView: number}} user */
    const bytes = ({ bufferView }) => {
      const { byteOffset, byteLength } = json.bufferViews[bufferView];
      return new Uint8Array(file, jsonEnd + 8 + byteOffset, byteLength);
    };
    /** @param {any} primitive */
    const surface = async ({ attributes, indices, material: number }) => {
      const material = json.materials[number];
      const { source, sampler } =
        json.textures?.[material.pbrMetallicRoughness.baseColorTexture?.index] ?? {};
      const image = json.images?.[source] && new Blob([bytes(json.images[source])]);
      const options = /** @type {const} */ ({
        premultiplyAlpha: "premultiply",
        colorSpaceConversion: "none",
      });
      const texture = image
        ? this.#texture(await createImageBitmap(image, options), json.samplers[sampler])
        : this.white;

      const arrays = gl.createVertexArray();
      gl.bindVertexArray(arrays);
      for (const [location, name] of ATTRIBUTES.entries()) {
        const accessor = json.accessors[attributes[name]];
        if (!accessor) continue;
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gl.bufferData(gl.ARRAY_BUFFER, bytes(accessor), gl.STATIC_DRAW);
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, Number(accessor.type.at(-1)), gl.FLOAT, false, 0, 0);
      }
      gl.bindBuffer(gl.ARRAY_BUFFER, this.instances);
      for (const at of [0, 1]) {
        gl.enableVertexAttribArray(ATTRIBUTES.length + at);
        gl.vertexAttribPointer(ATTRIBUTES.length + at, 3, gl.FLOAT, false, 24, 12 * at);
        gl.vertexAttribDivisor(ATTRIBUTES.length + at, 1);
      }
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytes(json.accessors[indices]), gl.STATIC_DRAW);
      return { arrays, count: json.accessors[indices].count, texture, material };
    };
    return Promise.all((json.meshes?.[0].primitives ?? []).map(surface));
  }

  /**
   * @param {Surface} surface
   * @param {Float32Array} instances For each: its place, its turn, its scale and its number.
   */
  draw({ arrays, count, texture, material }, instances) {
    const { gl, uniform } = this;
    const {
      alphaMode,
      alphaCutoff = 0,
      emissiveFactor,
      extensions,
      pbrMetallicRoughness,
    } = material;
    gl.bindVertexArray(arrays);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.instances);
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.DYNAMIC_DRAW);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (material.doubleSided) gl.disable(gl.CULL_FACE);
    else gl.enable(gl.CULL_FACE);
    gl.uniform4fv(uniform("color"), pbrMetallicRoughness.baseColorFactor);
    gl.uniform3fv(uniform("glow"), emissiveFactor);
    gl.uniform1i(uniform("isLit"), Number(!extensions));
    gl.uniform2fv(
      uniform("leastAndFixedAlpha"),
      alphaMode === "BLEND" ? [0.05, 0] : [alphaCutoff, 1],
    );
    gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0, instances.length / 6);
  }

  /**
   * @param {TexImageSource} image
   * @param {{wrapS?: number, wrapT?: number, magFilter?: number}} sampler
   */
  #texture(image, { wrapS, wrapT, magFilter }) {
    const [{ gl }, texture] = [this, this.gl.createTexture()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magFilter ?? gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrapS ?? gl.REPEAT);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrapT ?? gl.REPEAT);
    return texture;
  }
}
