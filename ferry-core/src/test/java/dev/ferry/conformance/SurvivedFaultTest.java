package dev.ferry.conformance;

import static dev.ferry.conformance.Refusals.assertFault;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ferry.Device;
import dev.ferry.DeviceGraph;
import dev.ferry.DeviceInts;
import dev.ferry.DeviceStream;
import dev.ferry.Kernel;
import dev.ferry.KernelFaultException;
import dev.ferry.Pipeline;
import java.util.concurrent.CompletableFuture;

/** Who is told of a fault that the device survives. For C++ kernels only the CPU device does. */
class SurvivedFaultTest {
  @OnEveryDevice("cpu")
  void aFaultSurfacesOnceAtTheNextWait(Device gpu) {
    DeviceInts array = gpu.ints(1);
    wildWrite(gpu).launch(array, 1);
    assertFault(gpu::synchronize, "wildWrite", "source.cu:1", "out of bounds");
    gpu.synchronize();
    assertThat(array.toArray()).containsExactly(0);
  }

  @OnEveryDevice("cpu")
  void aJavaArrayIsLeftAsItWas(Device gpu) {
    int[] values = {7};
    assertFault(() -> wildWrite(gpu).launch(values, 1), "wildWrite");
    assertThat(values).containsExactly(7);
    assertThat(gpu.memory().liveBytes()).isZero();
  }

  @OnEveryDevice("cpu")
  void anotherThreadIsToldOnlyIfItReadsTheOutput(Device gpu) throws InterruptedException {
    DeviceInts spoiled = gpu.ints(1);
    Thread.startVirtualThread(() -> wildWrite(gpu).launch(spoiled, 1)).join();
    assertThat(gpu.ints(1).toArray()).containsExactly(0);
    assertFault(spoiled::toArray, "wildWrite");
  }

  @OnEveryDevice("cpu")
  void aCopyOfSpoiledOutputFailsEvenIfTheArrayIsGone(Device gpu) {
    DeviceInts array = gpu.ints(1);
    Kernel slow = gpu.compile(FatalFaultTest.SOURCE).kernel("slowWildWrite").grid(1).block(1);
    CompletableFuture<Void> launch = slow.launchAsync(array, 1, SlowKernels.PAUSE);
    CompletableFuture<int[]> copy = array.toArrayAsync();
    array.close();
    assertThatThrownBy(launch::join).hasCauseInstanceOf(KernelFaultException.class);
    assertThatThrownBy(copy::join).hasCauseInstanceOf(KernelFaultException.class);
    assertThat(gpu.memory().liveBytes()).isZero();
  }

  @OnEveryDevice("cpu")
  void streamsAndGraphsReportThroughTheirFutures(Device gpu) {
    Kernel wildWrite = wildWrite(gpu);
    DeviceInts array = gpu.ints(1);
    DeviceStream stream = gpu.stream();
    wildWrite.on(stream).launch(array, 1);
    assertThatThrownBy(stream.synchronizeAsync()::join)
        .hasCauseInstanceOf(KernelFaultException.class);
    DeviceGraph graph = gpu.capture(() -> wildWrite.launch(array, 1));
    assertThatThrownBy(graph.replayAsync()::join).hasCauseInstanceOf(KernelFaultException.class);
    graph.replay();
    assertFault(gpu::synchronize, "wildWrite");
  }

  @OnEveryDevice("cpu")
  void aFaultEndsAPipeline(Device gpu) {
    Kernel wildWrite = wildWrite(gpu);
    int[] values = new int[10];
    long[] done = {0};
    assertFault(
        () ->
            gpu.pipeline(10)
                .updates(values)
                .onProgress(items -> done[0] = items)
                .chunkItems(2)
                .run(chunk -> wildWrite.launch(chunk.ints(values), chunk.start() == 4 ? 2 : 0)),
        "wildWrite");
    // The fault may be seen before the chunk ahead of it has come back.
    assertThat(done[0]).isIn(2L, 4L);
    assertThat(values[2]).isIn(0, 1);
    assertThat(values).containsExactly(1, 0, done[0] == 4 ? 1 : values[2], 0, 0, 0, 0, 0, 0, 0);
    assertThat(gpu.memory().liveBytes()).isZero();
  }

  @OnEveryDevice("cpu")
  void aFailedPipelineLeavesNoFaultForALaterCall(Device gpu) {
    Kernel slow = gpu.compile(FatalFaultTest.SOURCE).kernel("slowWildWrite").grid(1).block(1);
    int[] values = new int[10];
    Pipeline pipeline = gpu.pipeline(10).updates(values).chunkItems(2);
    assertFault(
        () -> pipeline.run(chunk -> slow.launch(chunk.ints(values), 2, 5 * SlowKernels.PAUSE)),
        "slowWildWrite");
    gpu.synchronize();
  }

  @OnEveryDevice("cpu")
  void aFaultThatNobodySawIsLoggedAtClose(Device gpu) {
    wildWrite(gpu).launch(gpu.ints(1), 1);
    assertThat(Captured.log(gpu::close))
        .anySatisfy(message -> assertThat(message).contains("nothing waited", "wildWrite"));
  }

  private static Kernel wildWrite(Device gpu) {
    return gpu.compile(FatalFaultTest.SOURCE).kernel("wildWrite").grid(1).block(1);
  }
}
