package dev.ferry.internal.algorithm.plan;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.util.function.Consumer;

/**
 * Neighbouring numbers of a sequence, in a Java array. A loop over them keeps its speed whatever
 * else the JVM has run, which one over {@link HostItems#get} does not.
 *
 * @param array the sequence's own array or a copy; narrow integers are copied to an {@code int[]}
 */
public record HostTile(Object array, int start, int end) {
  /** So many numbers from an index on, to be read. */
  public static HostTile of(HostItems items, long from, int count) {
    HostTile own = items.ownTile(from, count);
    return own != null ? own : copyOf(items, from, count);
  }

  /** Stores what a change makes of the input's numbers. The output may be the input. */
  public static void update(
      HostItems in, HostItems out, long from, int count, Consumer<HostTile> change) {
    HostTile own = out.ownTile(from, count);
    if (own == null) {
      HostTile copy = copyOf(in, from, count);
      change.accept(copy);
      copy.store(out, from);
    } else {
      if (!in.memory().equals(out.memory())) {
        own.load(in, from);
      }
      change.accept(own);
    }
  }

  private static HostTile copyOf(HostItems items, long from, int count) {
    Class<?> element = isNarrow(items) ? int.class : items.type.type();
    var copy = new HostTile(Array.newInstance(element, count), 0, count);
    copy.load(items, from);
    return copy;
  }

  private void load(HostItems items, long from) {
    if (isNarrow(items)) {
      for (int i = start; i < end; i++) {
        ((int[]) array)[i] = (int) items.get(from + i - start);
      }
    } else {
      long offset = from * items.type.bytes();
      MemorySegment.copy(items.memory(), layout(), offset, array, start, end - start);
    }
  }

  private void store(HostItems items, long from) {
    if (isNarrow(items)) {
      for (int i = start; i < end; i++) {
        items.set(from + i - start, ((int[]) array)[i]);
      }
    } else {
      long offset = from * items.type.bytes();
      MemorySegment.copy(array, start, items.memory(), layout(), offset, end - start);
    }
  }

  private ValueLayout layout() {
    return switch (array) {
      case int[] _ -> ValueLayout.JAVA_INT_UNALIGNED;
      case long[] _ -> ValueLayout.JAVA_LONG_UNALIGNED;
      case float[] _ -> ValueLayout.JAVA_FLOAT_UNALIGNED;
      default -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
    };
  }

  private static boolean isNarrow(HostItems items) {
    return items.type.bytes() < Integer.BYTES;
  }
}
