package dev.ferry.internal.algorithm.plan;

import dev.ferry.internal.memory.Cells;
import dev.ferry.internal.types.layout.RecordLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Sequence} as plain Java reads and writes it. Numbers are longs that hold their bits. */
@SuppressWarnings("IfChainToSwitch") // A switch on types is a call that the JIT must inline first.
public final class HostItems {
  public final ItemType type;
  public final long length;
  private final MemorySegment memory;
  private final int bytes;
  private final long mask;
  private final @Nullable RecordLayout<Record> layout;

  // Reading a segment is several times as slow once the JIT has seen segments of other kinds. So
  // the usual plain arrays are read directly, and native memory through one constant segment.
  private final @Nullable Object array;
  private final boolean isNative;
  private final long start;

  @SuppressWarnings("unchecked") // Only records of that class are stored.
  public HostItems(MemorySegment memory, ItemType type) {
    this.memory = memory;
    this.type = type;
    this.bytes = type.bytes();
    this.length = memory.byteSize() / bytes;
    this.mask = type.kind() == ItemType.Kind.UNSIGNED ? -1L >>> (64 - 8 * bytes) : -1L;
    this.layout = type.isRecord() ? RecordLayout.of((Class<Record>) type.type()) : null;
    this.array = memory.heapBase().filter(this::hasOneItemPerElement).orElse(null);
    this.isNative = memory.isNative();
    this.start = isNative ? memory.address() : memory.address() / bytes;
  }

  /** The bytes of a boxed primitive or a record, in whole longs. */
  public static long[] wordsOf(Object value, ItemType type) {
    if (!type.isRecord()) {
      return new long[] {type.bitsOf(value)};
    }
    long[] words = new long[Math.ceilDiv(type.bytes(), Long.BYTES)];
    new HostItems(MemorySegment.ofArray(words), type).setObject(0, value);
    return words;
  }

  public MemorySegment memory() {
    return memory;
  }

  public long get(long index) {
    long at = start + Objects.checkIndex(index, length);
    if (array instanceof int[] ints) {
      return ints[(int) at] & mask;
    } else if (array instanceof float[] floats) {
      return Float.floatToRawIntBits(floats[(int) at]) & mask;
    } else if (array instanceof long[] longs) {
      return longs[(int) at];
    } else if (array instanceof double[] doubles) {
      return Double.doubleToRawLongBits(doubles[(int) at]);
    }
    return read(index);
  }

  public void set(long index, long bits) {
    long at = start + Objects.checkIndex(index, length);
    if (array instanceof int[] ints) {
      ints[(int) at] = (int) bits;
    } else if (array instanceof float[] floats) {
      floats[(int) at] = Float.intBitsToFloat((int) bits);
    } else if (array instanceof long[] longs) {
      longs[(int) at] = bits;
    } else if (array instanceof double[] doubles) {
      doubles[(int) at] = Double.longBitsToDouble(bits);
    } else {
      write(index, bits);
    }
  }

  /** Part of the plain array that holds these items, or null if a tile has to be a copy. */
  @Nullable HostTile ownTile(long from, int count) {
    if (array == null || bytes < Integer.BYTES || array.getClass().componentType() != type.type()) {
      return null;
    }
    int first = (int) (start + Objects.checkFromIndexSize(from, count, length));
    return new HostTile(array, first, first + count);
  }

  private boolean hasOneItemPerElement(Object base) {
    return layout == null && ItemType.of(base.getClass().componentType()).bytes() == bytes;
  }

  private long read(long index) {
    if (isNative && bytes == 4) {
      return Cells.ALL.get(ValueLayout.JAVA_INT_UNALIGNED, start + 4 * index) & mask;
    } else if (isNative && bytes == 8) {
      return Cells.ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, start + 8 * index);
    }
    return mask
        & switch (bytes) {
          case 8 -> memory.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, index);
          case 4 -> memory.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, index);
          case 2 -> memory.getAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, index);
          default -> memory.get(ValueLayout.JAVA_BYTE, index);
        };
  }

  private void write(long index, long bits) {
    if (isNative && bytes == 4) {
      Cells.ALL.set(ValueLayout.JAVA_INT_UNALIGNED, start + 4 * index, (int) bits);
    } else if (isNative && bytes == 8) {
      Cells.ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, start + 8 * index, bits);
    } else if (bytes == 4) {
      memory.setAtIndex(ValueLayout.JAVA_INT_UNALIGNED, index, (int) bits);
    } else if (bytes == 8) {
      memory.setAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, index, bits);
    } else if (bytes == 2) {
      memory.setAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, index, (short) bits);
    } else {
      memory.set(ValueLayout.JAVA_BYTE, index, (byte) bits);
    }
  }

  public long rank(long index) {
    return type.rank(get(index));
  }

  public void copy(long index, HostItems source, long from) {
    if (layout == null) {
      set(index, source.get(from));
    } else {
      MemorySegment.copy(source.memory, from * bytes, memory, index * bytes, bytes);
    }
  }

  /** A record or a boxed primitive. */
  public Object getObject(long index) {
    if (layout != null) {
      return layout.unpackOne(memory, index * bytes);
    }
    long bits = get(index);
    Class<?> primitive = type.type();
    if (primitive == int.class) {
      return (int) bits;
    } else if (primitive == long.class) {
      return bits;
    } else if (primitive == double.class) {
      return Double.longBitsToDouble(bits);
    } else if (primitive == float.class) {
      return Float.intBitsToFloat((int) bits);
    } else if (primitive == short.class) {
      return (short) bits;
    } else if (primitive == byte.class) {
      return (byte) bits;
    }
    return primitive == char.class ? (Object) (char) bits : (Object) (bits != 0);
  }

  public void setObject(long index, Object value) {
    if (layout == null) {
      set(index, type.bitsOf(value));
    } else {
      layout.packOne((Record) value, memory, index * bytes);
    }
  }
}
