package dev.ferry.conformance;

import static dev.ferry.conformance.Refusals.assertIllegalState;
import static dev.ferry.conformance.Refusals.assertRefused;
import static dev.ferry.internal.support.Sizes.MIB;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.Device;
import dev.ferry.DeviceInts;
import dev.ferry.DeviceOutOfMemoryException;
import dev.ferry.Int3;
import dev.ferry.Kernel;
import dev.ferry.PinnedArray;
import dev.ferry.Pipeline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;

class PipelineTest {
  private static final String SOURCE =
      """
      __global__ void add(ferry::Span<const int> x, ferry::Span<int> y) {
        if (y.contains(ferry::globalX())) y[ferry::globalX()] += x[ferry::globalX()];
      }

      __global__ void sumRows(const int3* rows, ferry::Span<long long> sums) {
        long long i = ferry::globalX();
        if (sums.contains(i)) sums[i] += (long long)rows[i].x + rows[i].y + rows[i].z;
      }
      """;

  private final int[] x = new Random(13).ints(10_000).toArray();

  @OnEveryDevice
  void chunksComeInOrderWithProgress(Device gpu) {
    Kernel add = gpu.compile(SOURCE).kernel("add");
    int[] y = x.clone();
    List<Long> starts = new ArrayList<>();
    List<Long> progress = new ArrayList<>();
    gpu.pipeline(x.length)
        .reads(x)
        .updates(y)
        .chunkItems(3000)
        .onProgress(progress::add)
        .run(
            chunk -> {
              starts.add(chunk.start());
              add.over(chunk.length()).launch(chunk.ints(x), chunk.ints(y));
            });
    assertThat(y).isEqualTo(Arrays.stream(x).map(value -> 2 * value).toArray());
    assertThat(starts).containsExactly(0L, 3000L, 6000L, 9000L);
    assertThat(progress).containsExactly(3000L, 6000L, 9000L, 10_000L);
    assertThat(gpu.memory().liveBytes()).isZero();
  }

  @OnEveryDevice
  void itemsMayBeRecordsOrRowsAndWrittenChunksStartZeroed(Device gpu) {
    Kernel sumRows = gpu.compile(SOURCE).kernel("sumRows");
    Int3[] records = {new Int3(1, 2, 3), new Int3(4, 5, 6), new Int3(7, 8, 9)};
    int[] flat = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    long[] sums = {-1, -1, -1};
    gpu.pipeline(3)
        .reads(records)
        .reads(flat)
        .writes(sums)
        .chunkItems(2)
        .run(
            chunk -> {
              sumRows
                  .over(chunk.length())
                  .launch(chunk.records(Int3.class, records), chunk.longs(sums));
              sumRows.over(chunk.length()).launch(chunk.ints(flat), chunk.longs(sums));
            });
    assertThat(sums).containsExactly(12, 30, 48);
  }

  @OnEveryDevice
  void confinedSegments(Device gpu) {
    Kernel add = gpu.compile(SOURCE).kernel("add");
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment in = arena.allocateFrom(JAVA_INT, x);
      MemorySegment out = arena.allocate(JAVA_INT, x.length);
      gpu.pipeline(x.length)
          .reads(in)
          .writes(out)
          .chunkItems(999)
          .run(chunk -> add.over(chunk.length()).launch(chunk.ints(in), chunk.ints(out)));
      assertThat(out.toArray(JAVA_INT)).isEqualTo(x);
    }
  }

  @OnEveryDevice
  void pinnedArraysNeedNoStaging(Device gpu) {
    Kernel add = gpu.compile(SOURCE).kernel("add");
    PinnedArray.OfInt both = gpu.pinnedInts(2L * x.length);
    PinnedArray.OfInt in = both.slice(0, x.length);
    PinnedArray.OfInt sums = both.slice(x.length, x.length);
    PinnedArray.OfInt copy = gpu.pinnedInts(x.length);
    in.copyFrom(x);
    sums.copyFrom(x);
    long staging = gpu.memory().stagingBytes();
    gpu.pipeline(x.length)
        .reads(in)
        .updates(sums)
        .writes(copy)
        .chunkItems(999)
        .run(
            chunk -> {
              add.over(chunk.length()).launch(chunk.ints(in), chunk.ints(sums));
              add.over(chunk.length()).launch(chunk.ints(in), chunk.ints(copy));
            });
    assertThat(sums.toArray()).isEqualTo(Arrays.stream(x).map(value -> 2 * value).toArray());
    assertThat(copy.toArray()).isEqualTo(x);
    assertThat(gpu.memory().stagingBytes()).isEqualTo(staging);

    Pipeline closing = gpu.pipeline(x.length).updates(copy).chunkItems(999);
    assertIllegalState(() -> closing.run(_ -> copy.close()), "closed");
    assertThat(gpu.memory().liveBytes()).isZero();
  }

  @OnEveryDevice
  void buffersOfEitherOrderGiveTheirRemainingElements(Device gpu) {
    Kernel add = gpu.compile(SOURCE).kernel("add");
    IntBuffer in = IntBuffer.wrap(new int[] {9, 1, 2, 3}).position(1).asReadOnlyBuffer();
    ByteBuffer bytes = ByteBuffer.allocateDirect(12).order(ByteOrder.BIG_ENDIAN);
    // Equal to the other buffer, as Buffer.equals has it.
    IntBuffer sums = bytes.asIntBuffer().put(0, new int[] {1, 2, 3});
    gpu.pipeline(3)
        .reads(in)
        .updates(sums)
        .chunkItems(2)
        .run(chunk -> add.over(chunk.length()).launch(chunk.ints(in), chunk.ints(sums)));
    assertThat(sums).isEqualTo(IntBuffer.wrap(new int[] {2, 4, 6}));
    assertThat(in.position()).isEqualTo(1);
    assertRefused(() -> gpu.pipeline(3).writes(in).run(_ -> {}), "read-only");
    assertRefused(() -> gpu.pipeline(3).reads(bytes).run(chunk -> chunk.ints(bytes)), "byte order");
  }

  @OnEveryDevice
  void dataMayOverlapOnlyIfItIsRead(Device gpu) {
    MemorySegment all = MemorySegment.ofArray(x);
    MemorySegment left = all.asSlice(0, 16);
    MemorySegment right = all.asSlice(4, 16);
    List<Long> lengths = new ArrayList<>();
    Pipeline reading = gpu.pipeline(4).reads(left);
    reading
        .reads(right)
        .reads(all)
        .run(chunk -> lengths.addAll(List.of(chunk.ints(left).length(), chunk.ints(all).length())));
    assertThat(lengths).containsExactly(4L, 10_000L);
    assertRefused(() -> reading.writes(right), "a part of it");
    assertRefused(() -> reading.updates(x), "a part of it");
    assertRefused(() -> reading.writes(IntBuffer.wrap(x, 3, 4)), "a part of it");
  }

  @OnEveryDevice
  void aFileLargerThanDeviceMemory(String name, @TempDir Path folder) throws IOException {
    byte[] bytes = (byte[]) Element.BYTE.random(new Random(14), 12 * MIB + 4);
    Path in = Files.write(folder.resolve("in"), bytes);
    Path out = folder.resolve("out");
    try (Device gpu = SmallDevice.open(name, 8 * MIB)) {
      assertThatThrownBy(() -> gpu.upload(bytes)).isInstanceOf(DeviceOutOfMemoryException.class);
      gpu.pipeline(bytes.length / 4)
          .reads(in)
          .writes(out, 4)
          .run(chunk -> chunk.ints(out).copyFrom(chunk.ints(in)));
    }
    assertThat(Files.mismatch(in, out)).isEqualTo(-1);
  }

  @OnEveryDevice
  void aFileIsUpdatedInPlace(Device gpu, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("text"), "abcdefg");
    gpu.pipeline(7)
        .updates(file)
        .chunkItems(3)
        .run(chunk -> chunk.bytes(file).slice(0, 1).fill((byte) '*'));
    assertThat(file).hasContent("*bc*ef*");
  }

  @OnEveryDevice
  void aFailedRunLeavesNoMemoryAndTheOldFile(Device gpu, @TempDir Path folder) throws IOException {
    Path out = Files.writeString(folder.resolve("out"), "old");
    var failure = new ArithmeticException("from the callback");
    Pipeline pipeline = gpu.pipeline(x.length).reads(x).writes(out, 4).chunkItems(1000);
    assertThatThrownBy(
            () ->
                pipeline.run(
                    chunk -> {
                      if (chunk.start() == 5000) {
                        throw failure;
                      }
                    }))
        .isSameAs(failure);
    assertThat(out).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out");
    assertThat(gpu.memory().liveBytes()).isZero();
  }

  @OnEveryDevice
  void afterACallbackFailsTheProgressTellsWhatCameBack(Device gpu) {
    int count = 8 * MIB;
    int[] plain = new int[count];
    try (PinnedArray.OfInt pinned = gpu.pinnedInts(count)) {
      for (int round = 0; round < 12; round++) {
        boolean pins = round % 3 == 0;
        Arrays.fill(plain, 0);
        pinned.copyFrom(plain);
        long[] done = {0};
        Pipeline pipeline =
            gpu.pipeline(count).updates(pins ? pinned : plain).onProgress(items -> done[0] = items);
        Consumer<Pipeline.Chunk> work =
            chunk -> {
              if (chunk.start() >= count / 2) {
                throw new ArithmeticException("from the callback");
              }
              (pins ? chunk.ints(pinned) : chunk.ints(plain)).fill(1);
            };
        Pipeline chunked = round % 3 == 1 ? pipeline.chunkItems(count / 16) : pipeline;
        assertThatThrownBy(() -> chunked.run(work)).hasMessage("from the callback");
        int[] expected = new int[count];
        Arrays.fill(expected, 0, (int) done[0], 1);
        assertThat(Arrays.mismatch(pins ? pinned.toArray() : plain, expected)).isEqualTo(-1);
      }
    }
  }

  @OnEveryDevice
  void noItemsMeansNoChunks(Device gpu, @TempDir Path folder) {
    List<Pipeline.Chunk> chunks = new ArrayList<>();
    gpu.pipeline(0).reads(new int[0]).writes(folder.resolve("out"), 4).run(chunks::add);
    assertThat(chunks).isEmpty();
    assertThat(folder.resolve("out")).isEmptyFile();
  }

  @OnEveryDevice
  void mistakesAreRefused(Device gpu, @TempDir Path folder) {
    Pipeline pipeline = gpu.pipeline(x.length).reads(x);
    assertRefused(() -> pipeline.reads(new int[9999]), "9999 elements", "10000 items");
    assertRefused(() -> pipeline.writes(x), "already", "updates");
    assertRefused(() -> pipeline.reads(List.of()), "flat Java arrays");
    assertRefused(() -> pipeline.writes(folder.resolve("out")), "bytesPerItem");
    assertRefused(() -> pipeline.reads(gpu.ints(1)), "not this device array");
    assertRefused(() -> pipeline.chunkItems(0), "at least 1");
    assertRefused(() -> pipeline.run(chunk -> chunk.floats(x)), "int[]", "float");
    assertRefused(() -> pipeline.run(chunk -> chunk.ints(x.clone())), "not in the pipeline");
    assertIllegalState(() -> gpu.pipeline(1).run(_ -> {}), "no data");
    assertThatThrownBy(() -> pipeline.reads(folder.resolve("absent")))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("absent");
    List<DeviceInts> escaped = new ArrayList<>();
    pipeline.run(chunk -> escaped.add(chunk.ints(x)));
    assertIllegalState(escaped.getFirst()::toArray, "closed");
  }
}
