// Draws models with three.js, each framed as docs/models.md says: 128×128, five views, at a pitch of 30.

import * as THREE from "three";
import { GLTFLoader } from "/three/examples/jsm/loaders/GLTFLoader.js";
import { OBJLoader } from "/three/examples/jsm/loaders/OBJLoader.js";

const SIDE = 128;
const SAMPLES = 4;
const PITCH = Math.PI / 6;

async function load(path) {
  if (!path.endsWith(".obj")) return (await new GLTFLoader().loadAsync(`/models/${path}`)).scene;
  const model = await new OBJLoader().loadAsync(`/models/${path}`);
  model.traverse((it) => [it.material ?? []].flat().forEach((it) => (it.side = THREE.DoubleSide)));
  return model;
}

function verticesOf(model) {
  const vertices = [];
  model.updateMatrixWorld(true);
  model.traverse((mesh) => {
    mesh.frustumCulled = false;
    for (let at = 0; mesh.isMesh && at < mesh.geometry.attributes.position.count; at++) {
      vertices.push(mesh.localToWorld(mesh.getVertexPosition(at, new THREE.Vector3())));
    }
  });
  return vertices;
}

export async function draw(paths) {
  const renderer = new THREE.WebGLRenderer({ alpha: true });
  renderer.setSize(SIDE * SAMPLES, SIDE * SAMPLES);
  const pictures = [];
  for (const path of paths) {
    const scene = new THREE.Scene().add(await load(path));
    const vertices = verticesOf(scene);
    const box = new THREE.Box3().setFromPoints(vertices);
    const foot = box.getCenter(new THREE.Vector3()).setY(box.min.y);
    const camera = new THREE.OrthographicCamera();
    const far = box.max.distanceTo(box.min) * 2;
    const look = (degrees) => {
      camera.position
        .setFromSphericalCoords(far, Math.PI / 2 - PITCH, (degrees * Math.PI) / 180)
        .add(foot);
      camera.lookAt(foot);
      camera.updateMatrixWorld();
    };

    // All that any turn shows is found by trying them.
    const [seen, point] = [new THREE.Box3(), new THREE.Vector3()];
    for (let degrees = 0; degrees < 360; degrees += 3) {
      look(degrees);
      vertices.forEach((it) =>
        seen.expandByPoint(point.copy(it).applyMatrix4(camera.matrixWorldInverse)),
      );
    }
    const side = Math.max(seen.max.x - seen.min.x, seen.max.y - seen.min.y);
    Object.assign(camera, {
      left: -side / 2,
      right: side / 2,
      bottom: seen.min.y,
      top: seen.min.y + side,
      near: 0,
      far: 2 * far,
    });
    camera.updateProjectionMatrix();

    const views = [0, 72, 144, 216, 288].map((degrees) => {
      look(degrees);
      renderer.render(scene, camera);
      return halved(halved(renderer.domElement)).toDataURL().split(",")[1];
    });
    pictures.push(views);
  }
  return pictures;
}

function halved(source) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: source.width / 2,
    height: source.height / 2,
  });
  canvas.getContext("2d").drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}
