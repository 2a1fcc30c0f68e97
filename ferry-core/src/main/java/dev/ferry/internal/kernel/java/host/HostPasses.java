package dev.ferry.internal.kernel.java.host;

import dev.ferry.KernelFaultException;
import dev.ferry.internal.backend.HostBackend;
import dev.ferry.internal.support.Crew;
import dev.ferry.internal.support.KernelMode;
import dev.ferry.internal.translate.Translation;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The passes of an algorithm as plain Java. They run one after another, each on all cores. */
public final class HostPasses implements HostBackend.Job {
  /** Carries what a lambda threw, and for which index, out of a pass. */
  public static final class LambdaFailure extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final long index;

    public LambdaFailure(Throwable thrown, long index) {
      super(null, thrown, false, false);
      this.index = index;
    }
  }

  private final String name;
  private final @Nullable Translation translation;
  private final List<Consumer<HostPasses>> passes;
  private @Nullable ParallelJob running;
  private boolean interrupted;

  public HostPasses(
      String name, @Nullable Translation translation, List<Consumer<HostPasses>> passes) {
    this.name = name;
    this.translation = translation;
    this.passes = passes;
  }

  /** Does units of work that call no code of the user's. */
  public void forEach(long units, LongConsumer unit) {
    Crew crew = KernelMode.currentCrew();
    if (crew == null || units < 2) {
      LongStream.range(0, units).forEach(unit);
      return;
    }
    Shares shares = Shares.ofUneven(units, crew.seats());
    crew.run(shares.seats(), seat -> work(shares, seat, unit));
  }

  private static void work(Shares shares, int seat, LongConsumer unit) {
    for (int step = 0; step < shares.seats(); step++) {
      int share = (seat + step) % shares.seats();
      for (long from; (from = shares.take(share)) >= 0; ) {
        for (long i = from, to = shares.endOf(from); i < to; i++) {
          unit.accept(i);
        }
      }
    }
  }

  /** Does units of work that call the lambdas. A fault in one ends all passes. */
  public void forEachCalling(long units, LongConsumer unit) {
    if (translation == null) {
      forEach(units, unit);
      return;
    }
    var job =
        new ParallelJob(translation, units, /* runsToEnd= */ false) {
          @Override
          boolean isUneven() {
            return true;
          }

          @Override
          void run(long from, long to) {
            try {
              for (long i = from; i < to && !hasFailed(); i++) {
                unit.accept(i);
              }
            } catch (LambdaFailure failure) {
              fail(Objects.requireNonNull(failure.getCause()), FaultText.index(failure.index));
            }
          }
        };
    synchronized (this) {
      running = job;
      if (interrupted) {
        job.interrupt();
      }
    }
    KernelFaultException fault = job.run();
    if (fault != null) {
      throw fault;
    }
  }

  @Override
  public @Nullable KernelFaultException run() {
    try {
      passes.forEach(pass -> pass.accept(this));
      return null;
    } catch (KernelFaultException fault) {
      return fault;
    } catch (RuntimeException | OutOfMemoryError failure) {
      // The queue would run the job again, but the passes so far may have changed their input.
      return new KernelFaultException(
          "The CPU device could not finish " + name + ": " + failure, failure);
    }
  }

  @Override
  public synchronized void interrupt() {
    interrupted = true;
    if (running != null) {
      running.interrupt();
    }
  }

  @Override
  public boolean needsThisThread() {
    return translation != null && ParallelJob.needsThisThread(translation);
  }
}
