package dev.ferry;

import dev.ferry.internal.algorithm.FerryAlgorithms;
import java.io.Serializable;
import java.util.Comparator;

/**
 * Sorts, scans, filters, reductions and groupings of whole arrays on one device. Their lambdas are
 * Java kernels, with the same captures, checks and faults.
 *
 * {@snippet :
 * float[] price = {12, 7, 30, 9};
 * Algorithms run = gpu.algorithms();
 * try (DeviceInts dear = run.indicesWhere(price.length, i -> price[i] > 10)) {
 *   System.out.println(Arrays.toString(dear.toArray())); // [0, 2]
 * }
 * run.sort(price);
 * }
 *
 * <p><b>Arrays.</b> A parameter of the type {@code Object} takes a {@link DeviceArray}, a slice of
 * one, or a plain array of primitives or records. Anything else is an {@link
 * IllegalArgumentException}, as is a negative count. So is an output that a lambda also uses,
 * except in {@code reduce}, {@code argMin}, {@code argMax} and {@code sumBy}, which write last.
 *
 * <p><b>Lambdas.</b> A {@link Term} is called once for each index, in no fixed order. Its numbers
 * are boxed only in name: a kernel computes with the primitive that the lambda gives, so longs stay
 * exact and floats stay floats. Numbers are ordered as by {@link Double#compare}: {@code -0.0}
 * comes before {@code 0.0}, and NaN last.
 *
 * <p><b>Waiting.</b> A call on device arrays only queues its work on the current stream, unless it
 * says that it waits. A fault is then a {@link KernelFaultException} at the next call that waits,
 * and spoils the outputs. A call that involves a plain array waits, and a fault leaves that array
 * as it was. A {@linkplain Device#capture graph} can hold every {@code void} method on device
 * arrays.
 *
 * <p><b>Reproducibility.</b> The order in which values are combined depends only on the arguments,
 * so floating-point results have the same bits on every run and every device, provided that the
 * lambdas' results do. Only the bits inside a NaN may vary. Results may differ from those of a loop
 * from left to right.
 *
 * <p><b>Memory.</b> Scratch memory comes from the device's pool and goes back when the work is
 * done; a graph keeps its own. If there is too little, the call throws a {@link
 * DeviceOutOfMemoryException} and changes nothing.
 *
 * <p>Any thread may call.
 *
 * @since 0.2.0
 */
public sealed interface Algorithms permits FerryAlgorithms {
  /**
   * Gives a value for a long index.
   *
   * @param <T> a record or a boxed primitive
   * @since 0.2.0
   */
  @FunctionalInterface
  interface LongTerm<T> extends Serializable {
    /**
     * Computes a value.
     *
     * @param index from zero up to, but without, the count
     * @return the value, which is not null
     */
    T at(long index);
  }

  /**
   * Gives a value for an int index.
   *
   * @param <T> a record or a boxed primitive
   * @since 0.2.0
   */
  @FunctionalInterface
  @SuppressWarnings("FunctionalInterfaceMethodChanged") // The bridge does no more than narrow.
  interface Term<T> extends LongTerm<T> {
    /**
     * Computes a value.
     *
     * @param index from zero up to, but without, the count
     * @return the value, which is not null
     */
    T at(int index);

    @Override
    default T at(long index) {
      return at(Math.toIntExact(index));
    }
  }

  /**
   * Gives a number for a cell of a matrix.
   *
   * @since 0.2.0
   */
  @FunctionalInterface
  interface Cell extends Serializable {
    /**
     * Computes a number.
     *
     * @param row the cell's row
     * @param column the cell's column
     * @return a boxed primitive
     */
    Number at(int row, int column);
  }

  /**
   * Combines two values. It must be associative, and is called any number of times.
   *
   * @param <T> a record or a boxed primitive
   * @since 0.2.0
   */
  @FunctionalInterface
  interface Operator<T> extends Serializable {
    /**
     * Combines the values of two neighbouring ranges.
     *
     * @param left the value of the lower indexes
     * @param right the value of the higher indexes
     * @return the value of both ranges
     */
    T apply(T left, T right);
  }

  /**
   * Gives the number that a record is sorted by.
   *
   * @param <T> the type of the records
   * @since 0.2.0
   */
  @FunctionalInterface
  interface Key<T> extends Serializable {
    /**
     * Computes a key.
     *
     * @param record one of the records
     * @return a boxed primitive
     */
    Number of(T record);
  }

  /**
   * A comparator that can be a kernel. Write it as a lambda: those that {@link
   * Comparator#comparing} makes cannot be translated.
   *
   * @param <T> the type of the records
   * @since 0.2.0
   */
  @FunctionalInterface
  interface Order<T> extends Comparator<T>, Serializable {}

  /**
   * Indexes grouped by key. Group {@code g} has the key {@code keys[g]}, and the elements of {@code
   * indices} from {@code offsets[g]} up to, but without, {@code offsets[g + 1]}.
   *
   * @param keys the distinct keys, in ascending order
   * @param offsets where each group starts, and then the number of indexes
   * @param indices all indexes, group after group, and ascending within each
   * @since 0.2.0
   */
  record Groups(DeviceLongs keys, DeviceInts offsets, DeviceInts indices) implements AutoCloseable {
    /** Closes the three arrays. */
    @Override
    public void close() {
      keys.close();
      offsets.close();
      indices.close();
    }
  }

  /**
   * Sorts primitives in place, in ascending order.
   *
   * <p>{@code [3, NaN, 0.0, -0.0]} becomes {@code [-0.0, 0.0, 3, NaN]}. Scratch memory: as much as
   * the keys, and up to half more.
   *
   * @param keys an array of primitives
   * @throws IllegalArgumentException if the elements are not primitives
   */
  void sort(Object keys);

  /**
   * Sorts keys in place, and moves each value with its key. Values with equal keys keep their
   * order.
   *
   * <p>The keys {@code [2, 1, 2]} and values {@code [a, b, c]} become {@code [1, 2, 2]} and {@code
   * [b, a, c]}. Scratch memory: as much as both arrays and up to half more, and 8 bytes for each
   * record.
   *
   * @param keys an array of primitives
   * @param values an array of any type, which may be a plain array of any objects
   * @throws IndexOutOfBoundsException if the lengths differ
   * @throws IllegalArgumentException if the arrays overlap
   */
  void sortByKey(Object keys, Object values);

  /**
   * Gives the permutation that sorts keys, and leaves them as they are. The indexes of equal keys
   * ascend.
   *
   * <p>{@code [30, 10, 20]} gives {@code [1, 2, 0]}. Scratch memory: a copy of the keys, and what
   * {@link #sortByKey} takes.
   *
   * @param keys an array of primitives
   * @return a new array with the index of the least key first
   * @throws IllegalArgumentException if there are more keys than an int can count; then use {@link
   *     #sortByKey} with longs
   */
  DeviceInts argSort(Object keys);

  /**
   * Sorts records in place by a number that each gives. Records with equal keys keep their order.
   *
   * <p>Scratch memory: as much as the records, and 16 to 26 bytes for each.
   *
   * @param <T> the type of the records
   * @param records the records
   * @param key gives the key of a record
   */
  <T extends Record> void sortBy(DeviceRecords<T> records, Key<T> key);

  /**
   * Does {@link #sortBy(DeviceRecords, Key)} for a plain array, which then holds equal copies of
   * its records.
   *
   * @param <T> the type of the records
   * @param records the records
   * @param key gives the key of a record
   */
  <T extends Record> void sortBy(T[] records, Key<T> key);

  /**
   * Sorts records in place by a comparator. Equal records keep their order. Where one number
   * decides, {@link #sortBy(DeviceRecords, Key)} is faster.
   *
   * <p>Scratch memory: as much as the records, and up to 16 bytes for each.
   *
   * @param <T> the type of the records
   * @param records the records
   * @param order a total order; with any other, records may be lost or repeated
   */
  <T extends Record> void sort(DeviceRecords<T> records, Order<T> order);

  /**
   * Does {@link #sort(DeviceRecords, Order)} for a plain array, which then holds equal copies of
   * its records.
   *
   * @param <T> the type of the records
   * @param records the records
   * @param order a total order; with any other, records may be lost or repeated
   */
  <T extends Record> void sort(T[] records, Order<T> order);

  /**
   * Gives each element of the output the sum of the input up to and with that index. Sums have the
   * output's type, so integers wrap around.
   *
   * <p>{@code [3, 1, 4]} gives {@code [3, 4, 8]}. Scratch memory: under a hundredth of the output.
   *
   * @param in an array of numbers
   * @param out takes the sums; it has the type of {@code in} or a wider one, and may be {@code in}
   *     itself
   * @throws IndexOutOfBoundsException if the lengths differ
   * @throws IllegalArgumentException if the types do not fit, or the arrays overlap without being
   *     the same
   */
  void inclusiveSum(Object in, Object out);

  /**
   * Does {@link #inclusiveSum}, but without the element at the index itself.
   *
   * <p>{@code [3, 1, 4]} gives {@code [0, 3, 4]}.
   *
   * @param in an array of numbers
   * @param out takes the sums; it has the type of {@code in} or a wider one, and may be {@code in}
   *     itself
   * @throws IndexOutOfBoundsException if the lengths differ
   * @throws IllegalArgumentException if the types do not fit, or the arrays overlap without being
   *     the same
   */
  void exclusiveSum(Object in, Object out);

  /**
   * Does {@link #inclusiveSum} with any associative operator.
   *
   * <p>With {@code Math::max}, {@code [3, 1, 4]} gives {@code [3, 3, 4]}.
   *
   * @param <T> a record of at most 160 bytes, or a boxed primitive
   * @param in an array of {@code T}
   * @param out an array of {@code T}, which may be {@code in} itself
   * @param identity the value that leaves any other unchanged
   * @param operator combines two values
   * @throws IndexOutOfBoundsException if the lengths differ
   * @throws IllegalArgumentException if the types do not fit, or the arrays overlap without being
   *     the same
   */
  <T> void inclusiveScan(Object in, Object out, T identity, Operator<T> operator);

  /**
   * Does {@link #exclusiveSum} with any associative operator. The first result is the identity.
   *
   * @param <T> a record of at most 160 bytes, or a boxed primitive
   * @param in an array of {@code T}
   * @param out an array of {@code T}, which may be {@code in} itself
   * @param identity the value that leaves any other unchanged
   * @param operator combines two values
   * @throws IndexOutOfBoundsException if the lengths differ
   * @throws IllegalArgumentException if the types do not fit, or the arrays overlap without being
   *     the same
   */
  <T> void exclusiveScan(Object in, Object out, T identity, Operator<T> operator);

  /**
   * Gives the indexes for which a condition holds, in ascending order. It waits, to learn how many
   * they are.
   *
   * <p>It needs room for {@code count} indexes. If at least a quarter are kept, the result holds
   * that memory until it is closed.
   *
   * @param count the number of indexes
   * @param keep tells whether to keep an index
   * @return a new array
   */
  DeviceInts indicesWhere(int count, Term<Boolean> keep);

  /**
   * Does {@link #indicesWhere(int, Term)} for indexes that may pass the range of an int.
   *
   * @param count the number of indexes
   * @param keep tells whether to keep an index
   * @return a new array
   */
  DeviceLongs indicesWhere(long count, LongTerm<Boolean> keep);

  /**
   * Does {@link #indicesWhere(int, Term)} without waiting or allocating, so that a graph can hold
   * it.
   *
   * @param count the number of indexes
   * @param keep tells whether to keep an index
   * @param indices takes as many of the first indexes as fit; its other elements stay as they are
   * @param found one element, which takes the number of indexes that were kept, whether or not they
   *     fit
   * @throws IndexOutOfBoundsException if {@code found} does not have one element
   */
  void indicesWhere(int count, Term<Boolean> keep, DeviceInts indices, DeviceLongs found);

  /**
   * Gives the elements at whose indexes a condition holds, in their order. It waits, and takes
   * memory as {@link #indicesWhere(int, Term)} does.
   *
   * @param <A> the type of the array
   * @param values an array of any type, which may be a plain array of any objects
   * @param keep tells whether to keep an index
   * @return a new array of the same type, on the device if {@code values} is
   */
  <A> A filter(A values, Term<Boolean> keep);

  /**
   * Does {@link #filter(Object, Term)} for an array of any length. Write the lambda as {@code (long
   * i) -> ...}.
   *
   * @param <A> the type of the array
   * @param values an array of any type, which may be a plain array of any objects
   * @param keep tells whether to keep an index
   * @return a new array of the same type
   */
  <A> A filter(A values, LongTerm<Boolean> keep);

  /**
   * Gives the first element of each run of equal neighbours. For sorted values, these are the
   * distinct ones. It waits, and takes memory as {@link #indicesWhere(int, Term)} does.
   *
   * <p>{@code [7, 7, 2, 7]} gives {@code [7, 2, 7]}. As in {@code Arrays.equals}, all NaNs are
   * equal, and {@code -0.0} and {@code 0.0} are not.
   *
   * @param <A> the type of the array
   * @param values an array of primitives
   * @return a new array of the same type, on the device if {@code values} is
   */
  <A> A unique(A values);

  /**
   * Gives the length of each run that {@link #unique} finds. It waits.
   *
   * <p>{@code [7, 7, 2, 7]} gives {@code [2, 1, 1]}. Scratch memory: 8 bytes for each value.
   *
   * @param values an array of primitives
   * @return a new array
   */
  DeviceLongs runLengths(Object values);

  /**
   * Combines the terms of a range into one value, and waits for it. The operator must be
   * associative, and need not commute.
   *
   * <p>Scratch memory: 4,096 values.
   *
   * @param <T> a record of at most 512 bytes that a device can hold, or a boxed primitive
   * @param count the number of indexes
   * @param identity the value that leaves any other unchanged; it may be combined any number of
   *     times
   * @param term gives the value for an index
   * @param operator combines two values
   * @return the result, or the identity if the count is zero
   */
  <T> T reduce(int count, T identity, Term<T> term, Operator<T> operator);

  /**
   * Does {@link #reduce(int, Object, Term, Operator)} for indexes that may pass the range of an
   * int.
   *
   * @param <T> a record of at most 512 bytes that a device can hold, or a boxed primitive
   * @param count the number of indexes
   * @param identity the value that leaves any other unchanged; it may be combined any number of
   *     times
   * @param term gives the value for an index
   * @param operator combines two values
   * @return the result
   */
  <T> T reduce(long count, T identity, LongTerm<T> term, Operator<T> operator);

  /**
   * Does {@link #reduce(int, Object, Term, Operator)}, and leaves the result on the device without
   * waiting.
   *
   * @param <T> a record of at most 512 bytes that a device can hold, or a boxed primitive
   * @param count the number of indexes
   * @param identity the value that leaves any other unchanged; it may be combined any number of
   *     times
   * @param term gives the value for an index
   * @param operator combines two values
   * @param result an array with one element of the type {@code T}; the lambdas may read its old
   *     value
   * @throws IndexOutOfBoundsException if {@code result} does not have one element
   */
  <T> void reduce(int count, T identity, Term<T> term, Operator<T> operator, Object result);

  /**
   * Does {@link #reduce(int, Object, Term, Operator, Object)} for indexes that may pass the range
   * of an int.
   *
   * @param <T> a record of at most 512 bytes that a device can hold, or a boxed primitive
   * @param count the number of indexes
   * @param identity the value that leaves any other unchanged; it may be combined any number of
   *     times
   * @param term gives the value for an index
   * @param operator combines two values
   * @param result an array with one element of the type {@code T}; the lambdas may read its old
   *     value
   * @throws IndexOutOfBoundsException if {@code result} does not have one element
   */
  <T> void reduce(long count, T identity, LongTerm<T> term, Operator<T> operator, Object result);

  /**
   * Finds the index of the least number, and waits for it. As NaN is the greatest number here, it
   * is found only if there is no other.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @return the lowest index with the least number, or -1 if the count is zero
   */
  long argMin(int count, Term<? extends Number> term);

  /**
   * Does {@link #argMin(int, Term)} for indexes that may pass the range of an int.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @return the index
   */
  long argMin(long count, LongTerm<? extends Number> term);

  /**
   * Does {@link #argMin(int, Term)}, and leaves the index on the device without waiting.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @param result one element, which takes the index
   * @throws IndexOutOfBoundsException if {@code result} does not have one element
   */
  void argMin(int count, Term<? extends Number> term, DeviceLongs result);

  /**
   * Does {@link #argMin(int, Term, DeviceLongs)} for indexes that may pass the range of an int.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @param result one element, which takes the index
   * @throws IndexOutOfBoundsException if {@code result} does not have one element
   */
  void argMin(long count, LongTerm<? extends Number> term, DeviceLongs result);

  /**
   * Finds the index of the greatest number, and waits for it. NaN is the greatest number here.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @return the lowest index with the greatest number, or -1 if the count is zero
   */
  long argMax(int count, Term<? extends Number> term);

  /**
   * Does {@link #argMax(int, Term)} for indexes that may pass the range of an int.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @return the index
   */
  long argMax(long count, LongTerm<? extends Number> term);

  /**
   * Does {@link #argMax(int, Term)}, and leaves the index on the device without waiting.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @param result one element, which takes the index
   * @throws IndexOutOfBoundsException if {@code result} does not have one element
   */
  void argMax(int count, Term<? extends Number> term, DeviceLongs result);

  /**
   * Does {@link #argMax(int, Term, DeviceLongs)} for indexes that may pass the range of an int.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @param result one element, which takes the index
   * @throws IndexOutOfBoundsException if {@code result} does not have one element
   */
  void argMax(long count, LongTerm<? extends Number> term, DeviceLongs result);

  /**
   * Gives the indexes of the highest scores, highest first, and on a tie the lowest index first.
   * For the lowest scores, negate them.
   *
   * <p>With {@code k} = 2, {@code [5, 9, 7, 9]} gives {@code [1, 3]}. Scratch memory: 8 bytes for
   * each index, or 4 if the scores are ints or floats, and up to 26 for each result.
   *
   * @param count the number of indexes
   * @param k how many indexes to give
   * @param score gives the number for an index
   * @return a new array of {@code k} indexes, or of all if there are fewer
   */
  DeviceInts topK(int count, int k, Term<? extends Number> score);

  /**
   * Does {@link #topK(int, int, Term)} for indexes that may pass the range of an int.
   *
   * @param count the number of indexes
   * @param k how many indexes to give
   * @param score gives the number for an index
   * @return a new array
   */
  DeviceLongs topK(long count, int k, LongTerm<? extends Number> score);

  /**
   * Does {@link #topK(int, int, Term)} for each row of a matrix.
   *
   * <p>Scratch memory: as for {@code topK}, for all cells.
   *
   * @param rows the number of rows
   * @param columns the number of columns
   * @param k how many columns to give for each row
   * @param score gives the number for a cell
   * @return a new array, in which the columns for a row start at {@code row * k}
   * @throws IllegalArgumentException if {@code k} is more than {@code columns}
   */
  DeviceInts topKOfRows(int rows, int columns, int k, Cell score);

  /**
   * Computes exact quantiles, and waits for them. A fraction {@code f} stands for the place {@code
   * f * (count - 1)} in the sorted numbers. Between two places the result is interpolated linearly,
   * so the median of {@code [1, 2, 4, 9]} is 3.
   *
   * <p>Scratch memory: 8 bytes for each index, or 4 if the numbers are ints or floats. More than
   * three fractions may take twice that.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @param fractions from 0 for the least number to 1 for the greatest; 0.5 gives the median
   * @return a result for each fraction, or NaN if the count is zero
   * @throws IllegalArgumentException if a fraction is not from 0 to 1
   */
  double[] quantiles(int count, Term<? extends Number> term, double... fractions);

  /**
   * Does {@link #quantiles(int, Term, double...)} for indexes that may pass the range of an int.
   *
   * @param count the number of indexes
   * @param term gives the number for an index
   * @param fractions from 0 for the least number to 1 for the greatest; 0.5 gives the median
   * @return a result for each fraction
   * @throws IllegalArgumentException if a fraction is not from 0 to 1
   */
  double[] quantiles(long count, LongTerm<? extends Number> term, double... fractions);

  /**
   * Counts how many indexes fall into each bin. It takes no scratch memory.
   *
   * <p>The bins {@code [2, 0, 2]} give {@code [1, 0, 2]}.
   *
   * @param count the number of indexes
   * @param bin gives the bin for an index, as an int or a long; one that {@code counts} does not
   *     have is a fault
   * @param counts an array of ints or longs, which is overwritten
   */
  void histogram(int count, Term<? extends Number> bin, Object counts);

  /**
   * Does {@link #histogram(int, Term, Object)} for indexes that may pass the range of an int.
   *
   * @param count the number of indexes
   * @param bin gives the bin for an index, as an int or a long; one that {@code counts} does not
   *     have is a fault
   * @param counts an array of ints or longs, which is overwritten
   */
  void histogram(long count, LongTerm<? extends Number> bin, Object counts);

  /**
   * Sums values by keys from zero up. It adds doubles or longs, and casts each finished sum to the
   * type of {@code sums}.
   *
   * <p>The keys {@code [1, 0, 1]} and values {@code [5, 6, 7]} give {@code [6, 12]}. Scratch
   * memory: under 1 MiB for up to 80 keys. More keys are sorted, which takes 19 to 25 bytes for
   * each index and 8 for each key.
   *
   * @param count the number of indexes
   * @param key gives the key for an index, as an int or a long; one that {@code sums} does not have
   *     is a fault
   * @param value gives the number to add
   * @param sums an array of doubles or floats, or for integers also of longs or ints, which is
   *     overwritten
   */
  void sumBy(int count, Term<? extends Number> key, Term<? extends Number> value, Object sums);

  /**
   * Does {@link #sumBy(int, Term, Term, Object)} for indexes that may pass the range of an int.
   *
   * @param count the number of indexes
   * @param key gives the key for an index, as an int or a long; one that {@code sums} does not have
   *     is a fault
   * @param value gives the number to add
   * @param sums an array of doubles or floats, or for integers also of longs or ints, which is
   *     overwritten
   */
  void sumBy(
      long count, LongTerm<? extends Number> key, LongTerm<? extends Number> value, Object sums);

  /**
   * Groups indexes by any int or long keys. It waits, to learn how many groups there are.
   *
   * <p>The keys {@code [70, -3, 70]} give the keys {@code [-3, 70]}, the offsets {@code [0, 1, 3]}
   * and the indices {@code [1, 0, 2]}. With its result, it needs 29 bytes for each index, or 37 for
   * long keys.
   *
   * @param count the number of indexes
   * @param key gives the key for an index
   * @return the groups, which the caller closes
   */
  Groups groupBy(int count, Term<? extends Number> key);

  /**
   * Sums each row of a 2D or ragged array. The time depends on the number of elements and rows, and
   * not on how they are spread. It adds as {@link #sumBy(int, Term, Term, Object)} does.
   *
   * <p>{@code [[1, 2], [], [4]]} gives {@code [3, 0, 4]}. Scratch memory: 32 bytes for every 2,048
   * elements or rows.
   *
   * @param rows a {@link Device2D}, a {@link DeviceRagged} or a plain array of arrays, of numbers
   * @param sums an array of doubles or floats, or for integers also of longs or ints, which is
   *     overwritten
   * @throws IndexOutOfBoundsException if there is not one sum for each row
   * @throws IllegalArgumentException if the arrays overlap
   */
  void sumRows(Object rows, Object sums);

  /**
   * Does {@link #sumRows(Object, Object)} for computed entries, such as those of a sparse matrix
   * times a vector, or of {@link Groups}.
   *
   * @param count the number of entries in all rows
   * @param term gives the number for an entry
   * @param offsets an array of ints or longs with the first entry of each row, and then {@code
   *     count}; if they do not rise from zero to that, it is a fault
   * @param sums an array of doubles or floats, or for integers also of longs or ints, which is
   *     overwritten
   * @throws IndexOutOfBoundsException if there is not one more offset than there are sums
   */
  void sumRows(int count, Term<? extends Number> term, Object offsets, Object sums);

  /**
   * Does {@link #sumRows(int, Term, Object, Object)} for indexes that may pass the range of an int.
   *
   * @param count the number of entries in all rows
   * @param term gives the number for an entry
   * @param offsets an array of ints or longs with the first entry of each row, and then {@code
   *     count}; if they do not rise from zero to that, it is a fault
   * @param sums an array of doubles or floats, or for integers also of longs or ints, which is
   *     overwritten
   * @throws IndexOutOfBoundsException if there is not one more offset than there are sums
   */
  void sumRows(long count, LongTerm<? extends Number> term, Object offsets, Object sums);

  /**
   * Names calls in a {@link Profile}, in Flight Recorder and in Nsight. Each of their kernels shows
   * as this name and its own, such as {@code ranking: radix sort}.
   *
   * @param name any text of up to 256 characters
   * @return a view whose calls have that name
   * @throws IllegalArgumentException if the name is blank or longer
   */
  Algorithms named(String name);
}
