package dev.ferry.internal.algorithm.kernels;

import dev.ferry.internal.algorithm.plan.HostItems;
import dev.ferry.internal.algorithm.plan.HostTile;
import dev.ferry.internal.kernel.java.host.HostPasses;

/** Prefix sums of integers as plain Java. They are the same in any order. */
final class IntegerSums {
  private static final int TILE = 1 << 14;

  private IntegerSums() {}

  static void run(HostPasses host, HostItems in, HostItems out, boolean inclusive) {
    int tiles = (int) Math.ceilDiv(in.length, TILE);
    long[] before = new long[tiles];
    host.forEach(
        tiles - 1, tile -> before[(int) tile + 1] = total(HostTile.of(in, tile * TILE, TILE)));
    for (int tile = 1; tile < tiles; tile++) {
      before[tile] += before[tile - 1];
    }
    host.forEach(
        tiles,
        tile -> {
          long from = tile * TILE;
          HostTile.update(
              in,
              out,
              from,
              (int) Math.min(TILE, in.length - from),
              items -> scan(items, before[(int) tile], inclusive));
        });
  }

  private static long total(HostTile tile) {
    return tile.array() instanceof int[] ints
        ? total(ints, tile.start(), tile.end())
        : total((long[]) tile.array(), tile.start(), tile.end());
  }

  private static void scan(HostTile tile, long before, boolean inclusive) {
    if (tile.array() instanceof int[] ints) {
      scan(ints, tile.start(), tile.end(), (int) before, inclusive);
    } else {
      scan((long[]) tile.array(), tile.start(), tile.end(), before, inclusive);
    }
  }

  private static int total(int[] values, int start, int end) {
    int sum = 0;
    for (int i = start; i < end; i++) {
      sum += values[i];
    }
    return sum;
  }

  private static long total(long[] values, int start, int end) {
    long sum = 0;
    for (int i = start; i < end; i++) {
      sum += values[i];
    }
    return sum;
  }

  private static void scan(int[] values, int start, int end, int sum, boolean inclusive) {
    for (int i = start; i < end; i++) {
      int next = sum + values[i];
      values[i] = inclusive ? next : sum;
      sum = next;
    }
  }

  private static void scan(long[] values, int start, int end, long sum, boolean inclusive) {
    for (int i = start; i < end; i++) {
      long next = sum + values[i];
      values[i] = inclusive ? next : sum;
      sum = next;
    }
  }
}
