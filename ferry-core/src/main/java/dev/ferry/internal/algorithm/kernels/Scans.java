package dev.ferry.internal.algorithm.kernels;

import dev.ferry.Algorithms;
import dev.ferry.internal.algorithm.plan.AlgorithmKernel;
import dev.ferry.internal.algorithm.plan.ArrayArgument;
import dev.ferry.internal.algorithm.plan.HostItems;
import dev.ferry.internal.algorithm.plan.ItemType;
import dev.ferry.internal.algorithm.plan.Plan;
import dev.ferry.internal.algorithm.plan.Sequence;
import java.util.List;

/** Prefix sums, and scans with any operator. Their kernel is in scan.cuh. */
public final class Scans {
  /** A tile must fit the shared memory of every GPU. */
  public static final int MAX_ELEMENT_BYTES = 160;

  private static final int BYTES_PER_THREAD = 124;
  private static final int MAX_ITEMS = 31;

  private Scans() {}

  /** The input and the output have one type, and may be the same. */
  public static void sum(Plan plan, Sequence in, Sequence out, boolean inclusive) {
    ItemType type = out.type().isFloating() ? out.type() : out.type().moved();
    // Only -0.0 leaves every number as it is, but an exclusive sum begins with 0.0.
    double zero = inclusive ? -0.0 : 0.0;
    if (!plan.asJava()) {
      String sum = "algorithms::Sum<" + type.cpp() + ">{}";
      long[] identity = {type.isFloating() ? type.bitsOf(zero) : 0};
      launch(
          plan,
          kernel(type, inclusive, "$", sum, type.cpp(), identity),
          List.of(in.length()),
          in,
          out,
          identity);
    } else if (type.isFloating()) {
      plan.java(
          host -> new FloatingSums(plan.items(in), plan.items(out), inclusive, zero).run(host));
    } else {
      plan.java(host -> IntegerSums.run(host, plan.items(in), plan.items(out), inclusive));
    }
  }

  public static <T> void scan(
      Plan plan,
      ArrayArgument source,
      ArrayArgument target,
      T identity,
      Algorithms.Operator<T> operator,
      boolean inclusive) {
    ItemType type = source.type();
    long[] words = HostItems.wordsOf(identity, type);
    AlgorithmKernel kernel =
        kernel(type, inclusive, "#n", "#0", "#T", words)
            .calling(long.class, UserLambdas.operator(type.type()));
    var _ = plan.bind(kernel, operator, source.length());
    boolean inPlace = source.isSameAs(target);
    Sequence out = inPlace ? plan.updated(target) : plan.output(target);
    Sequence in = inPlace ? out : plan.input(source);
    if (plan.asJava()) {
      plan.java(
          host ->
              new JavaScan.OfObjects<>(
                      plan.items(in), plan.items(out), inclusive, identity, operator)
                  .run(host));
    } else {
      launch(plan, kernel, List.of(), in, out, words);
    }
  }

  /** How many neighbours a thread combines. The order of a scan depends on it. */
  static int itemsOf(ItemType type) {
    return (Math.clamp(BYTES_PER_THREAD / type.bytes(), 1, MAX_ITEMS) - 1) | 1;
  }

  /** The {@code Progress} of so many tiles, with values of so many bytes. */
  static Sequence progress(Plan plan, long tiles, int bytes) {
    return plan.zeroed(
        ItemType.LONG,
        16 + Math.ceilDiv(Math.max(1, tiles), 32) * 34 * Math.ceilDiv(bytes, Integer.BYTES));
  }

  private static AlgorithmKernel kernel(
      ItemType type,
      boolean inclusive,
      String count,
      String operator,
      String cpp,
      long[] identity) {
    return AlgorithmKernel.of(
            "scan",
            "algorithms::scan<"
                + itemsOf(type)
                + ", "
                + inclusive
                + ">("
                + count
                + ", @, @, "
                + operator
                + ", "
                + Reductions.unpacking(cpp, identity)
                + ", @)")
        .bounded(AlgorithmKernel.THREADS, type.isRecord() || operator.startsWith("#") ? 0 : 6);
  }

  private static void launch(
      Plan plan,
      AlgorithmKernel kernel,
      List<Object> count,
      Sequence in,
      Sequence out,
      long[] identity) {
    long tiles = Math.ceilDiv(in.length(), AlgorithmKernel.THREADS * itemsOf(in.type()));
    if (!plan.skips(tiles == 0)) {
      plan.kernel(
          kernel, tiles, count, in, out, identity, progress(plan, tiles, in.type().bytes()));
    }
  }
}
