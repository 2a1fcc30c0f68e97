package dev.ferry.internal.algorithm.kernels;

import dev.ferry.Algorithms;
import dev.ferry.internal.algorithm.plan.AlgorithmKernel;
import dev.ferry.internal.algorithm.plan.HostItems;
import dev.ferry.internal.kernel.java.host.HostPasses;
import java.util.Collections;

/**
 * A scan that combines in the order of the kernel's threads, warps, tiles and groups of tiles.
 *
 * @param <A> an array of the values that it combines
 */
abstract class JavaScan<A> {
  private static final int THREADS = AlgorithmKernel.THREADS;

  final HostItems in;
  final HostItems out;
  final boolean inclusive;
  final int items;

  JavaScan(HostItems in, HostItems out, boolean inclusive) {
    this.in = in;
    this.out = out;
    this.inclusive = inclusive;
    this.items = Scans.itemsOf(in.type);
  }

  abstract A identities(int length);

  abstract void combine(A result, int at, A left, int i, A right, int j);

  /** Combines each thread's own elements, for the tile that has so many from an index on. */
  abstract void fold(A threads, long from, int count);

  /** Writes a tile of the output, given what comes before each thread. */
  abstract void emit(A seeds, long from, int count);

  final void run(HostPasses host) {
    int tiles = (int) Math.ceilDiv(in.length, THREADS * items);
    A totals = identities(tiles);
    A before = identities(tiles);
    host.forEachCalling(
        tiles,
        tile -> System.arraycopy(ofWarps(ofThreads(tile)), THREADS / 32, totals, (int) tile, 1));
    host.forEachCalling(1, _ -> lookBack(totals, tiles, before));
    host.forEachCalling(tiles, tile -> write((int) tile, before));
  }

  private void lookBack(A totals, int tiles, A before) {
    A identity = identities(1);
    A groups = identities(1);
    for (int first = 0; first < tiles; first += 32) {
      int length = Math.min(32, tiles - first);
      scanWarp(totals, first, length);
      combine(before, first, groups, 0, identity, 0);
      for (int tile = first + 1; tile < first + length; tile++) {
        combine(before, tile, groups, 0, totals, tile - 1);
      }
      combine(groups, 0, groups, 0, totals, first + length - 1);
    }
  }

  private void write(int tile, A before) {
    A threads = ofThreads(tile);
    A warps = ofWarps(threads);
    A seeds = identities(THREADS);
    int count = countOf(tile);
    for (int thread = 0; thread * items < count; thread++) {
      combine(seeds, thread, before, tile, warps, thread / 32);
      if (thread % 32 > 0) {
        combine(seeds, thread, seeds, thread, threads, thread - 1);
      }
    }
    emit(seeds, startOf(tile), count);
  }

  private long startOf(long tile) {
    return tile * THREADS * items;
  }

  private int countOf(long tile) {
    return (int) (Math.min(startOf(tile + 1), in.length) - startOf(tile));
  }

  /** For each thread, what it and those before it in its warp combine to. */
  private A ofThreads(long tile) {
    A threads = identities(THREADS);
    fold(threads, startOf(tile), countOf(tile));
    for (int first = 0; first < THREADS; first += 32) {
      scanWarp(threads, first, 32);
    }
    return threads;
  }

  /** What comes before each warp, and last the tile's total. */
  private A ofWarps(A threads) {
    A warps = identities(THREADS / 32 + 1);
    for (int warp = 0; warp < THREADS / 32; warp++) {
      combine(warps, warp + 1, warps, warp, threads, 32 * warp + 31);
    }
    return warps;
  }

  private void scanWarp(A values, int first, int length) {
    for (int step = 1; step < length; step *= 2) {
      for (int at = first + length - 1; at >= first + step; at--) {
        combine(values, at, values, at - step, values, at);
      }
    }
  }

  /** Any operator, on records or boxed primitives. */
  @SuppressWarnings("unchecked") // The arrays hold values of the identity's type.
  static final class OfObjects<T> extends JavaScan<Object[]> {
    private final T identity;
    private final Algorithms.Operator<T> operator;

    OfObjects(
        HostItems in,
        HostItems out,
        boolean inclusive,
        T identity,
        Algorithms.Operator<T> operator) {
      super(in, out, inclusive);
      this.identity = identity;
      this.operator = operator;
    }

    @Override
    Object[] identities(int length) {
      return Collections.nCopies(length, identity).toArray();
    }

    @Override
    void combine(Object[] result, int at, Object[] left, int i, Object[] right, int j) {
      result[at] = apply(left[i], right[j]);
    }

    @Override
    void fold(Object[] threads, long from, int count) {
      for (int thread = 0, i = 0; i < count; thread++) {
        int end = Math.min(count, i + items);
        Object value = in.getObject(from + i++);
        for (; i < end; i++) {
          value = apply(value, in.getObject(from + i));
        }
        threads[thread] = value;
      }
    }

    @Override
    void emit(Object[] seeds, long from, int count) {
      for (int thread = 0, i = 0; i < count; thread++) {
        Object value = seeds[thread];
        for (int end = Math.min(count, i + items); i < end; i++) {
          Object next = apply(value, in.getObject(from + i));
          out.setObject(from + i, inclusive ? next : value);
          value = next;
        }
      }
    }

    private Object apply(Object left, Object right) {
      return UserLambdas.apply(operator, (T) left, (T) right);
    }
  }
}
