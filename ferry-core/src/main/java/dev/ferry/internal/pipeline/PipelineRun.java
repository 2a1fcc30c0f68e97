package dev.ferry.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.ferry.FerryException;
import dev.ferry.Pipeline;
import dev.ferry.internal.runtime.DeviceContext;
import dev.ferry.internal.runtime.order.Scheduler;
import dev.ferry.internal.runtime.order.StreamHandle;
import dev.ferry.internal.runtime.order.Ticket;
import dev.ferry.internal.runtime.transfer.Exchange;
import dev.ferry.internal.support.Sizes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One run. The calling thread steers each chunk through its four steps: up, the callback, its
 * kernels, and down. Several chunks are at different steps at once.
 *
 * <p>Copies go on during a callback only if the run is continuous. Otherwise user code could pull a
 * segment or a file from under one, or fill the next chunk too late.
 */
final class PipelineRun implements AutoCloseable {
  static final int CHUNKS_ON_DEVICE = 3;

  private final DeviceContext context;
  private final Scheduler scheduler;
  private final long items;
  private final long chunkItems;
  private final StreamHandle stream;
  private final List<Column> columns = new ArrayList<>();
  private final List<OpenColumn> opened = new ArrayList<>();

  // The chunks at each step, the oldest first.
  private final Deque<ChunkView> goingUp = new ArrayDeque<>();
  private final Deque<ChunkView> computing = new ArrayDeque<>();
  private final Deque<ChunkView> comingDown = new ArrayDeque<>();
  private long loadedItems;
  private int mostOnDevice = CHUNKS_ON_DEVICE;

  /** What the callback threw. It waits until the chunks that are coming down have been reported. */
  private @Nullable RuntimeException pending;

  PipelineRun(DeviceContext context, long items, long chunkItems) {
    this.context = context;
    this.scheduler = context.scheduler();
    this.items = items;
    this.chunkItems = chunkItems;
    this.stream = scheduler.openStream();
  }

  void open(Column column) {
    opened.add(OpenColumn.of(context, column));
    columns.add(column);
  }

  /**
   * Takes how many chunks may be on the device if the run is continuous, or 0 if it must not be.
   */
  void run(Consumer<Pipeline.Chunk> work, LongConsumer progress, int inFlight) {
    try {
      scheduler.runOn(stream, () -> context.runPipeline(() -> steer(work, progress, inFlight)));
    } catch (RuntimeException | Error failure) {
      finishQueuedChunks(failure);
      throw failure;
    }
    opened.forEach(OpenColumn::finish);
    FileColumn.publish(opened);
  }

  private void steer(Consumer<Pipeline.Chunk> work, LongConsumer progress, int inFlight) {
    try (Exchange exchange =
        context.transfers().exchange(bytesOf(Column::goesUp), bytesOf(Column::comesDown))) {
      boolean continuous = inFlight > 0 && exchange.keepLanesDuringUserCode();
      context.transfers().expectCopies(bytesOf(Column::goesUp));
      mostOnDevice = continuous ? inFlight : CHUNKS_ON_DEVICE;
      while (!comingDown.isEmpty()
          || (pending == null
              && (loadedItems < items || !goingUp.isEmpty() || !computing.isEmpty()))) {
        boolean moved = exchange.step();
        moved |= startDownload(exchange);
        if (continuous || exchange.isIdle()) {
          moved |= report(exchange, progress, continuous) || call(exchange, work, continuous);
        }
        moved |= load(exchange, continuous);
        Ticket awaited = awaited();
        if (!moved && awaited != null && exchange.hasRested()) {
          exchange.releaseLanes();
          scheduler.awaitWithoutFaults(awaited);
        } else {
          exchange.pauseUnless(moved);
        }
      }
    } catch (RuntimeException later) {
      if (pending == null || pending.equals(later)) {
        throw later;
      }
      pending.addSuppressed(later);
    }
    if (pending != null) {
      throw pending;
    }
  }

  private boolean load(Exchange exchange, boolean continuous) {
    int onDevice = goingUp.size() + computing.size() + comingDown.size();
    if (pending != null
        || loadedItems == items
        || onDevice == mostOnDevice
        || !(continuous || goingUp.isEmpty())) {
      return false;
    }
    long left = items - loadedItems;
    // Nothing overlaps the last download, so a long run ends in ever smaller chunks.
    long taper =
        continuous && items > 2 * chunkItems
            ? Sizes.roundUp(Math.max(left / 2, chunkItems / 4 + 1), PipelinePlan.ITEM_MULTIPLE)
            : left;
    var chunk = new ChunkView(loadedItems, Math.min(Math.min(chunkItems, taper), left));
    goingUp.add(chunk);
    loadedItems += chunk.length();
    for (int i = 0; i < columns.size(); i++) {
      chunk.load(context, columns.get(i), opened.get(i), exchange);
    }
    chunk.copiedAt = exchange.uploadsAsked();
    return true;
  }

  private boolean call(Exchange exchange, Consumer<Pipeline.Chunk> work, boolean continuous) {
    ChunkView chunk = goingUp.peek();
    if (chunk == null
        || pending != null
        || exchange.uploaded() < chunk.copiedAt
        || computing.size() + comingDown.size() == mostOnDevice - 1) {
      return false;
    }
    if (!continuous) {
      exchange.releaseLanes();
    }
    computing.add(goingUp.remove());
    try {
      work.accept(chunk);
    } catch (RuntimeException failure) {
      pending = failure;
      return true;
    }
    chunk.awaited = scheduler.mark(stream);
    return true;
  }

  private boolean startDownload(Exchange exchange) {
    ChunkView chunk = computing.peek();
    if (chunk == null || pending != null || !scheduler.isDone(requireNonNull(chunk.awaited))) {
      return false;
    }
    scheduler.synchronize(chunk.awaited);
    comingDown.add(computing.remove());
    chunk.download(exchange);
    chunk.copiedAt = exchange.downloadsAsked();
    return true;
  }

  private boolean report(Exchange exchange, LongConsumer progress, boolean continuous) {
    ChunkView chunk = comingDown.peek();
    if (chunk == null
        || exchange.downloaded() < chunk.copiedAt
        || !chunk.queuedCopies.stream().allMatch(scheduler::isDone)) {
      return false;
    }
    chunk.queuedCopies.forEach(scheduler::raiseAfter);
    comingDown.remove().close();
    if (!continuous) {
      exchange.releaseLanes();
    }
    progress.accept(chunk.start() + chunk.length());
    return true;
  }

  /** The oldest command that a chunk waits for. */
  private @Nullable Ticket awaited() {
    for (ChunkView chunk : comingDown) {
      for (Ticket copy : chunk.queuedCopies) {
        if (!scheduler.isDone(copy)) {
          return copy;
        }
      }
    }
    return computing.isEmpty() ? null : computing.getFirst().awaited;
  }

  private long bytesOf(Predicate<Column> moves) {
    // In doubles, as the sizes of files that do not exist yet can add up to more than a long.
    return (long)
        columns.stream()
            .filter(moves)
            .filter(Column::isStaged)
            .mapToDouble(column -> (double) items * column.itemBytes())
            .sum();
  }

  // Otherwise their faults would surface in some later call that has nothing to do with them.
  private void finishQueuedChunks(Throwable failure) {
    try {
      scheduler.synchronize(scheduler.mark(stream));
    } catch (FerryException | IllegalStateException later) {
      if (!later.equals(failure)) {
        failure.addSuppressed(later);
      }
    }
  }

  @Override
  public void close() {
    try {
      List.of(goingUp, computing, comingDown).forEach(chunks -> chunks.forEach(ChunkView::close));
      scheduler.closeStream(stream);
    } finally {
      closeFrom(0);
    }
  }

  // A file that fails to close must not keep the others open.
  private void closeFrom(int index) {
    if (index < opened.size()) {
      try (OpenColumn _ = opened.get(index)) {
        closeFrom(index + 1);
      }
    }
  }
}
