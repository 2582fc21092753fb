export type Id = number;
/** An id, the name of a definition, or null for none. */
export type Ref = Id | string | null;
export type Real = number | "infinity";
export type Numbers = readonly number[] | Float32Array | Float64Array;
/** In a world with a plane, two numbers stand for a point in it. */
export type Vector = Numbers | { x: number; y: number; z?: number; w?: number };
/** Red, green, blue and perhaps alpha, from 0 to 1. */
export type Color = Numbers | { r: number; g: number; b: number; a?: number };
export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
export type Vec4 = [number, number, number, number];

/** A list, a typed array of the items' numbers, a view, or one value that stands for every item. */
export type Batch<Item> = Item | readonly Item[] | ArrayBufferView | View<Item, unknown>;

/** An array that has come back. It stays usable when the module's memory grows. */
export class View<Item, Flat = never> implements Iterable<Item> {
  private constructor();
  readonly length: number;
  /** The bytes from one item to the next. */
  readonly stride: number;
  /** The items in place, laid out as in C. Use it before the next call into hitspark. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** As `bytes`, for numbers, vectors and colours: all of their numbers in a row. */
  readonly array: Flat;
  /** A copy of one item. */
  at(index: number): Item | undefined;
  [Symbol.iterator](): Iterator<Item>;
}

/** A refused call, which has changed nothing. */
export class HitsparkError extends Error {
  private constructor();
  readonly status: Status;
}

declare class Owner {
  /** Frees its memory now, and not when it is collected. */
  destroy(): void;
}
