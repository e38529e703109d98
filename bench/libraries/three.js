// Animates a scene graph, and culls and picks its meshes. Nothing is drawn.
import * as THREE from "three";
import { pick, random, record, report, times } from "./support/workload.js";

const geometries = [
  new THREE.BoxGeometry(),
  new THREE.SphereGeometry(0.7, 12, 8),
  new THREE.TorusGeometry(1, 0.3, 6, 12),
];
const material = new THREE.MeshBasicMaterial();
const scene = new THREE.Scene();
const parents = [scene];
const meshes = times(500, () => {
  const mesh = new THREE.Mesh(pick(geometries), material);
  mesh.position.set(random(100) / 9 - 5, random(100) / 9 - 5, random(100) / 9 - 5);
  pick(parents).add(mesh);
  parents.push(mesh);
  return mesh;
});

const camera = new THREE.PerspectiveCamera(50, 1.5, 0.1, 200);
const [frustum, raycaster, box] = [new THREE.Frustum(), new THREE.Raycaster(), new THREE.Box3()];
for (let frame = 0; frame < 700; frame++) {
  meshes.forEach((mesh, index) => mesh.rotateY(0.001 * (index % 7)).rotateX(0.002));
  scene.updateMatrixWorld();
  camera.position.setFromSphericalCoords(25, 1.2, frame / 50);
  camera.lookAt(scene.position);
  camera.updateMatrixWorld();
  frustum.setFromProjectionMatrix(camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse));
  raycaster.setFromCamera(new THREE.Vector2(random(100) / 99 - 0.5, random(100) / 99 - 0.5), camera);
  // Engines may round sines differently, so only counts and short decimals are compared.
  record(meshes.filter((mesh) => frustum.intersectsObject(mesh)).length);
  record(raycaster.intersectObject(scene).map((hit) => hit.distance.toFixed(3)));
  record(box.setFromObject(scene).max.x.toFixed(3));
}
report();
