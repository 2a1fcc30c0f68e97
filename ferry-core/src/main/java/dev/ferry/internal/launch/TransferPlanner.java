package dev.ferry.internal.launch;

import dev.ferry.internal.runtime.DeviceContext;
import dev.ferry.internal.runtime.transfer.Tuning;
import dev.ferry.internal.support.Sizes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses how a launch's plain arrays move, from the parts of them that its indexes reach. */
final class TransferPlanner {
  private static final int MOST_PASSES = 1 << 14;

  private final DeviceContext context;
  private final Tuning tuning;
  private final List<HostArgument> moving;
  private final KernelTraits kernel;
  private long @Nullable [] wholeChunks;

  TransferPlanner(DeviceContext context, List<HostArgument> moving, KernelTraits kernel) {
    this.context = context;
    this.tuning = context.transfers().tuning();
    this.moving = moving;
    this.kernel = kernel;
  }

  /**
   * With {@code crowded}, looks at the device's free memory even if the arrays are small beside all
   * of it.
   */
  TransferPlan plan(boolean crowded) {
    if (moving.isEmpty()) {
      return TransferPlan.of(TransferPlan.Way.NOTHING, "");
    }
    long bytes = 0;
    for (HostArgument argument : moving) {
      if (!(argument.array() instanceof PlainArray)) {
        return whole("it takes a pinned array");
      }
      bytes += DeviceCopy.bytesFor(argument, argument.access()) + SmallRequests.PADDING;
    }
    if (bytes <= tuning.directBytes()) {
      return TransferPlan.of(
          TransferPlan.Way.SMALL,
          kernel.light() ? "the kernel works in pinned memory, with no copy" : "one copy each way");
    }
    if (kernel.indexes() == 0) {
      return whole("its blocks run as one grid");
    }
    // Asking the driver takes time.
    long room =
        crowded || bytes > context.allocator().capacity() / 16
            ? context.usage().availableBytes()
            : Long.MAX_VALUE;
    return bytes > room - room / 16 ? inPasses(room, bytes) : inOnePass();
  }

  /** The bounds of the chunks from one value of the first index to another. */
  long[] chunksOf(long from, long to, List<HostArgument> arguments) {
    if (wholeChunks != null && from == 0 && to == kernel.indexes()) {
      return wholeChunks;
    }
    long widest = 0;
    for (HostArgument argument : arguments) {
      Reach.Access all = argument.windows(from, to);
      if (advances(argument, from, to, all)) {
        widest = Math.max(widest, all.touched().size() * argument.plain().elements().unit());
      }
    }
    long chunkBytes =
        Math.clamp(
            widest / tuning.chunksPerCopy(),
            Math.min(2L * tuning.leastChunkBytes(), tuning.slabBytes()),
            tuning.slabBytes());
    // Rounded down, so that a chunk of a flat array fills a slab and no more.
    long step = widest == 0 ? to - from : (long) ((double) (to - from) / widest * chunkBytes);
    step =
        Sizes.roundUp(
            Math.max(step < 2 * Long.SIZE ? step : step - step % Long.SIZE, kernel.leastChunk()),
            kernel.multiple());
    return bounds(from, to, step).stream().mapToLong(Long::longValue).toArray();
  }

  private TransferPlan inOnePass() {
    wholeChunks = chunksOf(0, kernel.indexes(), moving);
    int chunks = wholeChunks.length - 1;
    if (chunks < 2) {
      List<String> stuck =
          moving.stream()
              .filter(argument -> !advances(argument))
              .map(argument -> "'" + argument.plain().name() + "'")
              .toList();
      return whole(
          stuck.size() == moving.size()
              ? "the elements of "
                  + String.join(" and ", stuck)
                  + " that it touches do not ascend with its first index"
              : "there is too little work for two chunks");
    }
    boolean waits = kernel.canFail() && moving.stream().anyMatch(HostArgument::comesBack);
    return new TransferPlan(
        TransferPlan.Way.CHUNKS,
        List.of(0L, kernel.indexes()),
        List.of(),
        chunks,
        false,
        waits,
        "");
  }

  private TransferPlan inPasses(long room, long bytes) {
    long step = kernel.indexes();
    for (int count = 2; count <= MOST_PASSES && step > kernel.multiple(); count *= 2) {
      step = Sizes.roundUp(Math.ceilDiv(kernel.indexes(), count), kernel.multiple());
      List<Long> passes = bounds(0, kernel.indexes(), step);
      List<HostArgument> shared =
          moving.stream().filter(argument -> isShared(argument, passes)).toList();
      List<HostArgument> own =
          moving.stream().filter(argument -> !shared.contains(argument)).toList();
      long left =
          room
              - shared.stream()
                  .mapToLong(argument -> DeviceCopy.bytesFor(argument, argument.access()))
                  .sum();
      // A third, as the originals of what is written may take as much again.
      if (fits(own, passes, left / 3)) {
        boolean rehearses = kernel.canFail() && own.stream().anyMatch(HostArgument::comesBack);
        if (rehearses
            && !(kernel.repeatable()
                && own.stream().allMatch(argument -> passesAreApart(argument, passes)))) {
          return tooLarge(
              bytes,
              "a kernel that can fail, and that prints, uses atomics, writes device arrays or reads what other indexes write, cannot store one part before it has run the next");
        }
        int chunks = (chunksOf(0, passes.get(1), own).length - 1) * (passes.size() - 1);
        return new TransferPlan(
            TransferPlan.Way.CHUNKS, passes, shared, chunks, rehearses, false, "");
      }
    }
    return tooLarge(
        bytes,
        moving.stream().allMatch(this::advances)
            ? "what its smallest part, of %d %s, touches takes over a third of the free memory"
                .formatted(step, step == 1 ? "index" : "indexes")
            : "its indexes do not keep to parts of them that fit");
  }

  private boolean advances(HostArgument argument) {
    return advances(argument, 0, kernel.indexes(), argument.access());
  }

  /** Whether early indexes need less of it than all do, or late ones do not write its start. */
  private static boolean advances(HostArgument argument, long from, long to, Reach.Access all) {
    long middle = from + (to - from) / 2;
    return middle > from
        && !all.touched().isEmpty()
        && argument.windows(from, middle).touched().to() < all.touched().to();
  }

  private static boolean isShared(HostArgument argument, List<Long> passes) {
    Window all = argument.access().touched();
    return argument.windows(0, passes.get(1)).touched().equals(all)
        && argument.windows(passes.get(passes.size() - 2), passes.getLast()).touched().equals(all);
  }

  private static boolean fits(List<HostArgument> arguments, List<Long> passes, long room) {
    for (int pass = 1; pass < passes.size(); pass++) {
      long bytes = 0;
      for (HostArgument argument : arguments) {
        bytes +=
            DeviceCopy.bytesFor(argument, argument.windows(passes.get(pass - 1), passes.get(pass)));
      }
      if (bytes > room) {
        return false;
      }
    }
    return true;
  }

  /** Whether no pass can see what another one writes. */
  private static boolean passesAreApart(HostArgument argument, List<Long> passes) {
    Window earlier = Window.EMPTY;
    for (int pass = 1; pass < passes.size(); pass++) {
      Reach.Access access = argument.windows(passes.get(pass - 1), passes.get(pass));
      if (access.touched().overlaps(earlier)) {
        return false;
      }
      earlier = earlier.with(access.written());
    }
    return true;
  }

  private static List<Long> bounds(long from, long to, long step) {
    List<Long> bounds = new ArrayList<>(List.of(from));
    while (bounds.getLast() < to) {
      bounds.add(bounds.getLast() + Math.min(step, to - bounds.getLast()));
    }
    return bounds;
  }

  private static TransferPlan tooLarge(long bytes, String why) {
    return whole("the arrays' " + Sizes.describe(bytes) + " may not fit on the device, and " + why);
  }

  private static TransferPlan whole(String reason) {
    return TransferPlan.of(TransferPlan.Way.WHOLE, reason);
  }
}
