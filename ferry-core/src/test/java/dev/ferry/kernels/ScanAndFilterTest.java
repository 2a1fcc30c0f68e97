package dev.ferry.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ferry.Algorithms;
import dev.ferry.Device;
import dev.ferry.DeviceArray;
import dev.ferry.DeviceInts;
import dev.ferry.DeviceRecords;
import dev.ferry.conformance.OnEveryDevice;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Scans and filters, against the JDK's. */
class ScanAndFilterTest {
  /** The map from x to ax + b. Composing these does not commute. */
  record Affine(int a, int b) {
    Affine then(Affine next) {
      return new Affine(a * next.a, b * next.a + next.b);
    }
  }

  @InEveryMode
  void integerSumsWrapAndMayWorkInPlace(Device gpu) {
    for (int count : SampleData.sizes(gpu, 0, 1, 7_937, 270_000)) {
      int[] values = SampleData.RANDOM.ints(count);
      int[] expected = values.clone();
      Arrays.parallelPrefix(expected, Integer::sum);
      int[] inclusive = new int[count];
      gpu.algorithms().inclusiveSum(values, inclusive);
      assertThat(inclusive).isEqualTo(expected);
      try (DeviceInts both = gpu.upload(values)) {
        gpu.algorithms().exclusiveSum(both, both);
        assertThat(both.toArray())
            .isEqualTo(IntStream.range(0, count).map(i -> expected[i] - values[i]).toArray());
      }
    }
  }

  @OnEveryDevice({"cpu", "cuda"})
  void sumsOfEveryTypeGoBetweenPlainArraysAndSlices(Device gpu) {
    for (int count : SampleData.sizes(gpu, 1, 16_384, 40_001)) {
      sumsMatch(gpu, count, byte[]::new, gpu::upload);
      sumsMatch(gpu, count, short[]::new, gpu::upload);
      sumsMatch(gpu, count, int[]::new, gpu::upload);
      sumsMatch(gpu, count, long[]::new, gpu::upload);
      sumsMatch(gpu, count, float[]::new, gpu::upload);
      sumsMatch(gpu, count, double[]::new, gpu::upload);
    }
  }

  /** The terms are small whole numbers, so that floats add up exactly in any order. */
  private static <A> void sumsMatch(
      Device gpu, int count, IntFunction<A> allocate, Function<A, DeviceArray<A>> upload) {
    int[] terms = new SplittableRandom(count).ints(count, -100, 101).toArray();
    int[] sums = terms.clone();
    Arrays.parallelPrefix(sums, Integer::sum);
    A in = filled(allocate.apply(count), i -> terms[i]);
    A inclusive = filled(allocate.apply(count), i -> sums[i]);
    A exclusive = filled(allocate.apply(count), i -> sums[i] - terms[i]);
    A out = allocate.apply(count);
    try (DeviceArray<A> padded = upload.apply(allocate.apply(count + 5))) {
      DeviceArray<A> slice = padded.slice(3, count);
      gpu.algorithms().exclusiveSum(in, slice);
      assertThat(slice.toArray()).isEqualTo(exclusive);
      slice.copyFrom(in);
      gpu.algorithms().inclusiveSum(slice, out);
      assertThat(out).isEqualTo(inclusive);
      gpu.algorithms().inclusiveSum(slice, slice);
      assertThat(padded.toArray())
          .isEqualTo(
              filled(allocate.apply(count + 5), i -> i < 3 || i >= count + 3 ? 0 : sums[i - 3]));
    }
    gpu.algorithms().exclusiveSum(in, out);
    assertThat(out).isEqualTo(exclusive);
    gpu.algorithms().inclusiveSum(in, in);
    assertThat(in).isEqualTo(inclusive);
  }

  private static <A> A filled(A array, IntUnaryOperator values) {
    for (int i = 0; i < Array.getLength(array); i++) {
      int value = values.applyAsInt(i);
      switch (array) {
        case byte[] bytes -> bytes[i] = (byte) value;
        case short[] shorts -> shorts[i] = (short) value;
        default -> Array.setInt(array, i, value);
      }
    }
    return array;
  }

  @InEveryMode
  void aWiderOutputDoesNotOverflow(Device gpu) {
    long[] sums = new long[3];
    gpu.algorithms().inclusiveSum(new int[] {Integer.MAX_VALUE, Integer.MAX_VALUE, -1}, sums);
    assertThat(sums).containsExactly(0x7FFF_FFFFL, 0xFFFF_FFFEL, 0xFFFF_FFFDL);
  }

  @InEveryMode
  void floatingPointSumsHaveTheSameBitsEverywhere(Device gpu) {
    for (int count : SampleData.sizes(gpu, 255_000)) {
      double[] doubles = SampleData.doubles(count);
      float[] floats = new float[SampleData.isThorough(gpu) ? count : count / 10];
      IntStream.range(0, floats.length).forEach(i -> floats[i] = (float) doubles[i]);
      Function<Algorithms, Object[]> sums =
          run -> {
            Object[] out = {new double[count], new float[floats.length]};
            run.inclusiveSum(doubles, out[0]);
            run.exclusiveSum(floats, out[1]);
            return out;
          };
      Object[] got = sums.apply(gpu.algorithms());
      assertThat(Arrays.deepEquals(got, SampleData.onCpu(sums))).isTrue();
      double total = Arrays.stream(doubles).sum();
      assertThat(((double[]) got[0])[count - 1]).isCloseTo(total, within(1e-12 * Math.abs(total)));
    }
  }

  @InEveryMode
  void anOperatorNeedNotCommute(Device gpu) {
    for (int count : SampleData.sizes(gpu, 0, 9_000)) {
      Affine[] maps =
          Arrays.stream(SampleData.RANDOM.longs(count))
              .mapToObj(bits -> new Affine((int) bits | 1, (int) (bits >> 32)))
              .toArray(Affine[]::new);
      Affine[] expected = maps.clone();
      Arrays.parallelPrefix(expected, Affine::then);
      gpu.algorithms().inclusiveScan(maps, maps, new Affine(1, 0), Affine::then);
      assertThat(maps).isEqualTo(expected);
    }
    int[] highest = new int[4];
    gpu.algorithms().exclusiveScan(new int[] {3, 1, 4, 1}, highest, -1, Math::max);
    assertThat(highest).containsExactly(-1, 3, 3, 4);
  }

  @InEveryMode
  void filtersKeepTheOrder(Device gpu) {
    for (int count : SampleData.sizes(gpu, 0, 1, 17_000)) {
      int[] values = SampleData.RANDOM.ints(count);
      for (int limit : new int[] {Integer.MIN_VALUE, 0, 2_000_000_000, Integer.MAX_VALUE}) {
        Algorithms.Term<Boolean> above = i -> values[i] > limit;
        int[] expected = IntStream.range(0, count).filter(i -> values[i] > limit).toArray();
        assertThat(SampleData.take(gpu.algorithms().indicesWhere(count, above)))
            .isEqualTo(expected);
        assertThat(gpu.algorithms().filter(values, above))
            .isEqualTo(Arrays.stream(expected).map(i -> values[i]).toArray());
      }
    }
    assertThat(gpu.memory().liveBytes()).isZero();
  }

  @InEveryMode
  void filtersOfLongIndexesAndOfRecords(Device gpu) {
    assertThat(SampleData.take(gpu.algorithms().indicesWhere(280_000L, i -> i % 90_000 == 7)))
        .containsExactly(7, 90_007, 180_007, 270_007);
    try (DeviceRecords<Affine> maps =
            gpu.upload(Affine.class, new Affine[] {new Affine(1, 2), new Affine(0, 3)});
        DeviceRecords<Affine> flat = gpu.algorithms().filter(maps, i -> maps.get(i).a() == 0)) {
      assertThat(flat.toList()).containsExactly(new Affine(0, 3));
    }
    assertThat(gpu.algorithms().filter(new String[] {"a", "b", "c"}, i -> i != 1))
        .containsExactly("a", "c");
  }

  @InEveryMode
  void runsOfEqualNeighbours(Device gpu) {
    float[] values = {7, 7, 0.0f, -0.0f, Float.NaN, Float.intBitsToFloat(0xFFC00001), Float.NaN, 7};
    assertThat(Arrays.toString(gpu.algorithms().unique(values)))
        .isEqualTo("[7.0, 0.0, -0.0, NaN, 7.0]");
    assertThat(SampleData.take(gpu.algorithms().runLengths(values))).containsExactly(2, 1, 1, 3, 1);
    assertThat(SampleData.take(gpu.algorithms().runLengths(new float[8192]))).containsExactly(8192);
    assertThat(SampleData.take(gpu.algorithms().runLengths(new float[0]))).isEmpty();
    assertThat(gpu.algorithms().unique(new float[0])).isEmpty();
  }
}
