import { toSvg } from "./svg";

export const DPI = 300;
const SCALE = DPI / 96; // a CSS pixel is 1/96 inch

// A canvas writes no resolution, and journals check it. This is PNG's pHYs chunk for 300 dpi:
// length, name, 11,811 pixels a metre each way, and checksum.
const RESOLUTION = new Uint8Array([
  0, 0, 0, 9, 0x70, 0x48, 0x59, 0x73, 0, 0, 0x2e, 0x23, 0, 0, 0x2e, 0x23, 1, 0x78, 0xa5, 0x3f, 0x76,
]);
const HEADER_BYTES = 33;

export async function toPng(svg: SVGSVGElement): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(toSvg(svg));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(SCALE * image.width, SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await canvas.convertToBlob();
  return new Blob([png.slice(0, HEADER_BYTES), RESOLUTION, png.slice(HEADER_BYTES)], png);
}
