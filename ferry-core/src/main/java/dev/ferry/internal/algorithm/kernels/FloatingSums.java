package dev.ferry.internal.algorithm.kernels;

import dev.ferry.internal.algorithm.plan.HostItems;
import dev.ferry.internal.algorithm.plan.HostTile;
import java.util.Arrays;

/**
 * Prefix sums of doubles or floats as plain Java. Rounding a sum of two floats as a double first
 * changes nothing.
 */
final class FloatingSums extends JavaScan<double[]> {
  private final double zero;
  private final boolean floats;

  FloatingSums(HostItems in, HostItems out, boolean inclusive, double zero) {
    super(in, out, inclusive);
    this.zero = zero;
    this.floats = in.type.bytes() == Float.BYTES;
  }

  @Override
  double[] identities(int length) {
    double[] values = new double[length];
    Arrays.fill(values, zero);
    return values;
  }

  @Override
  void combine(double[] result, int at, double[] left, int i, double[] right, int j) {
    result[at] = floats ? (float) (left[i] + right[j]) : left[i] + right[j];
  }

  @Override
  void fold(double[] threads, long from, int count) {
    HostTile tile = HostTile.of(in, from, count);
    for (int thread = 0; thread * items < count; thread++) {
      threads[thread] = add(tile, thread, -0.0, false);
    }
  }

  @Override
  void emit(double[] seeds, long from, int count) {
    HostTile.update(
        in,
        out,
        from,
        count,
        tile -> {
          for (int thread = 0; thread * items < count; thread++) {
            var _ = add(tile, thread, seeds[thread], true);
          }
        });
  }

  private double add(HostTile tile, int thread, double seed, boolean writes) {
    int start = tile.start() + thread * items;
    int end = start + Math.min(items, tile.end() - start);
    return floats
        ? add((float[]) tile.array(), start, end, (float) seed, writes)
        : add((double[]) tile.array(), start, end, seed, writes);
  }

  private float add(float[] values, int start, int end, float sum, boolean writes) {
    for (int i = start; i < end; i++) {
      float next = sum + values[i];
      if (writes) {
        values[i] = inclusive ? next : sum;
      }
      sum = next;
    }
    return sum;
  }

  private double add(double[] values, int start, int end, double sum, boolean writes) {
    for (int i = start; i < end; i++) {
      double next = sum + values[i];
      if (writes) {
        values[i] = inclusive ? next : sum;
      }
      sum = next;
    }
    return sum;
  }
}
