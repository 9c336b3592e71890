// Paints a smooth image from functions that are sampled on a coarse square grid.

/**
 * @typedef {number[]} Rgb Red, green and blue, from 0 to 255.
 * @typedef {(numbers: number[]) => Rgb} ColorMap Gets one number from each grid.
 */

const IMAGE_SIZE = 200; // pixels; CSS stretches the image to its plot
const CHANNEL_COUNT = 4;
const OPAQUE = 255;

/**
 * Interpolate bilinearly at a position, which is given in grid cells.
 * @param {ArrayLike<number>} grid
 * @param {number} gridSize
 * @param {number} x
 * @param {number} y
 */
function interpolateGrid(grid, gridSize, x, y) {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const u = x - column;
  const v = y - row;
  const lowerLeft = row * gridSize + column;
  const upperLeft = lowerLeft + gridSize;
  const lower = (1 - u) * grid[lowerLeft] + u * grid[lowerLeft + 1];
  const upper = (1 - u) * grid[upperLeft] + u * grid[upperLeft + 1];
  return (1 - v) * lower + v * upper;
}

/**
 * Paint a canvas with the color of the interpolated numbers at each pixel.
 * @param {HTMLCanvasElement} canvas
 * @param {ArrayLike<number>[]} grids each in the order of `makeGrid`
 * @param {ColorMap} colorMap
 */
export function paintHeatmap(canvas, grids, colorMap) {
  const gridSize = Math.sqrt(grids[0].length);
  const cellsPerPixel = (gridSize - 1) / IMAGE_SIZE;
  const image = new ImageData(IMAGE_SIZE, IMAGE_SIZE);
  const channels = image.data.fill(OPAQUE);
  const numbers = grids.map(() => 0);
  for (let row = 0; row < IMAGE_SIZE; row++) {
    const y = (IMAGE_SIZE - row - 0.5) * cellsPerPixel; // an image's rows go downward
    for (let column = 0; column < IMAGE_SIZE; column++) {
      const x = (column + 0.5) * cellsPerPixel;
      for (let index = 0; index < grids.length; index++) {
        numbers[index] = interpolateGrid(grids[index], gridSize, x, y);
      }
      const color = colorMap(numbers);
      const offset = CHANNEL_COUNT * (row * IMAGE_SIZE + column);
      channels[offset] = color[0];
      channels[offset + 1] = color[1];
      channels[offset + 2] = color[2];
    }
  }
  canvas.width = IMAGE_SIZE;
  canvas.height = IMAGE_SIZE;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
