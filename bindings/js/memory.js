// The WebAssembly module: its memory, its errors, and the objects that live in it.
import { ENUMS } from "./layouts.js";
import load from "./native.js";

export const native = await load();

export class HitsparkError extends Error {
  constructor(message, status) {
    super(message);
    this.name = "HitsparkError";
    this.status = status;
  }
}

export function refuse(message, status = "invalid_argument") {
  throw new HitsparkError(message, status);
}

export function check(status) {
  if (status !== 0) refuse(readString(native._hsp_last_error()), ENUMS.hsp_status.names[status]);
}

// Growing replaces the memory's buffer, so no view of it may be kept across an allocation.
let bytes, data;
const buffers = new WeakSet();

/** The whole memory, as it is now. */
export function heap() {
  if (bytes !== native.HEAPU8) {
    bytes = native.HEAPU8;
    data = new DataView(bytes.buffer);
    buffers.add(bytes.buffer);
  }
  return data;
}

/** Whether a typed array views the module's memory, or did before that grew. */
export function isInHeap(array) {
  return buffers.has(array.buffer);
}

const MAX_BYTES = 2 ** 31 - 1;
const blocks = [];

/** Zeroed memory, which lasts to the end of the enclosing `scoped`. */
export function allocate(size) {
  const at = size <= MAX_BYTES ? native._malloc(size) : 0;
  if (at === 0) refuse(`there is no room for ${size} bytes`, "out_of_memory");
  blocks.push(at);
  native.HEAPU8.fill(0, at, at + size);
  return at;
}

export function scoped(call) {
  const before = blocks.length;
  try {
    return call();
  } finally {
    while (blocks.length > before) native._free(blocks.pop());
  }
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function readString(at, memory = native.HEAPU8) {
  return decoder.decode(memory.subarray(at, memory.indexOf(0, at)));
}

/** A string's UTF-8, for where the library would stop at a zero. */
export function encodeString(name, text) {
  if (typeof text !== "string" || text.includes("\0")) {
    refuse(`${name} must be a string with no zero character`);
  }
  return encoder.encode(text);
}

export function passString(name, text) {
  const encoded = encodeString(name, text);
  const at = allocate(encoded.length + 1);
  native.HEAPU8.set(encoded, at);
  return at;
}

/** A file's contents, given as a string or as bytes. */
export function fileBytes(name, text) {
  if (typeof text === "string") return encoder.encode(text);
  return text instanceof Uint8Array ? text : refuse(`${name} must be a string or a Uint8Array`);
}

const owned = new WeakMap();
const collected = new FinalizationRegistry(({ pointer, free }) => free(pointer));

/** An object of the library. The collector frees it, unless `destroy` has done so already. */
export class Owner {
  destroy() {
    const held = owned.get(this);
    if (!held) return;
    owned.delete(this);
    collected.unregister(this);
    held.free(held.pointer);
  }
}

/** Gives `object` the pointer that the library wrote at `slot`. */
export function own(object, slot, free) {
  const held = { pointer: heap().getUint32(slot, true), free };
  owned.set(object, held);
  collected.register(object, held, object);
  return object;
}

export function handle(name, object, type = Owner) {
  if (!(object instanceof type)) refuse(`${name} must be a ${type.name}`);
  return owned.get(object)?.pointer ?? refuse(`${name} has been destroyed`);
}
