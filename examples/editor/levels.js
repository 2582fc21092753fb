// The two scenes, in metres, and the flat quads that picture them. Quads are drawn by rising depth.

/** A rectangle that stands across the z axis. */
const upright = (color, left, right, y0, y1, z) => ({
  color,
  depth: z,
  corners: [
    [left, y0, z],
    [right, y0, z],
    [right, y1, z],
    [left, y1, z],
  ],
});

/** A rectangle that lies at height `y`. */
const flat = (color, left, right, y, z0, z1) => ({
  color,
  depth: z0,
  corners: [
    [left, y, z0],
    [right, y, z0],
    [right, y, z1],
    [left, y, z1],
  ],
});

const FLOOR = 0x171a24;
const TILE = 0x1b1f2b;
const WALL = 0x343a4d;
const WALL_SIDE = 0x2a2f3f;
const WALL_TOP = 0x474f68;

/** A survivors game: the XZ plane, with y up. */
const above = {
  plane: "xz",
  up: [0, 1, 0],
  // The camera looks from the direction `eye`. It aims over `start` by `lift` times its distance.
  lift: 0.03,
  eye: [0, 0.77, 0.64],
  // Clicks land on the plane through `start` across this.
  normal: [0, 1, 0],
  start: [0, 0.5, 0],
  walls: [
    [
      [-6, 0, -4],
      [-2, 1.2, -3.4],
    ],
    [
      [4, 0, -2],
      [4.6, 1.2, 2.5],
    ],
    [
      [-5, 0, 3],
      [-3.8, 1.2, 4.2],
    ],
  ],
  // A sunflower's spiral spaces them evenly, and leaves a clearing in the middle.
  homes: Array.from({ length: 200 }, (_, index) => {
    const radius = Math.sqrt(4 + index);
    const angle = 2.4 * index;
    return [radius * Math.cos(angle), 0.4, radius * Math.sin(angle)];
  }),
  floor: Array.from({ length: 256 }, (_, index) => {
    const column = index % 16;
    const line = index >> 4;
    const x = 2 * column - 16;
    const z = 2 * line - 16;
    return flat((column + line) % 2 ? TILE : FLOOR, x, x + 2, 0, z, z + 2);
  }),
  wallQuads: ([[left, , back], [right, top, front]]) => [
    ...[left, right].map((x) => ({
      color: WALL_SIDE,
      depth: back,
      corners: [
        [x, 0, back],
        [x, 0, front],
        [x, top, front],
        [x, top, back],
      ],
    })),
    flat(WALL_TOP, left, right, top, back, front),
    upright(WALL, left, right, 0, top, front),
  ],
};

/** A side-scroller: the XY plane, with y down. */
const side = {
  plane: "xy",
  up: [0, -1, 0],
  lift: 0.14,
  eye: [0, 0, -1],
  normal: [0, 0, 1],
  start: [0, -0.8, 0],
  walls: [
    [
      [-6, -2.9, 0],
      [-2, -2.5, 0],
    ],
    [
      [2, -4.4, 0],
      [5.5, -4, 0],
    ],
    [
      [5.5, -2, 0],
      [6.3, 0, 0],
    ],
  ],
  homes: [
    ...[-9, -7, -5, -3.4, -1.9, 1.8, 3.2, 4.5, 7.5, 9].map((x) => [x, -0.4, 0]),
    ...[
      [-5, -3.3, 0],
      [-3, -3.3, 0],
      [3, -4.8, 0],
      [4.6, -4.8, 0],
    ],
  ],
  floor: [upright(TILE, -60, 60, 0, 40, 0), upright(WALL, -60, 60, 0, 0.1, 0)],
  wallQuads: ([[left, top], [right, bottom]]) => [upright(WALL_TOP, left, right, top, bottom, 0)],
};

export const levels = { above, side };

export const BODY_RADIUS = 0.35;

/** Whether a body that paces about `home` keeps out of the walls. */
export const isClear = (level, home) =>
  !level.walls.some(([min, max]) =>
    [0.7, 0, 0.3].every(
      (gap, axis) => home[axis] >= min[axis] - gap && home[axis] <= max[axis] + gap,
    ),
  );

/** A body and its two eyes, leaning back to face the camera. */
export function bodyQuads(level, [x, y, z], hurt) {
  const [, eyeY, eyeZ] = level.eye;
  const corner = (across, up) => [x + across, y + up * eyeZ, z - up * eyeY];
  const part = (color, left, right, low, high) => ({
    color,
    depth: z,
    corners: [corner(left, low), corner(right, low), corner(right, high), corner(left, high)],
  });
  return [
    part(hurt ? 0xc9d6cf : 0x3f5a50, -0.26, 0.26, -0.4, 0.3),
    part(FLOOR, -0.16, -0.06, 0, 0.14),
    part(FLOOR, 0.06, 0.16, 0, 0.14),
  ];
}
