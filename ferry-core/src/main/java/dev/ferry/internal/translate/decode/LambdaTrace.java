package dev.ferry.internal.translate.decode;

import dev.ferry.JavaKernels;
import dev.ferry.internal.translate.ir.Location;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the instruction that made an ordinary lambda, by following the value backwards from the
 * launch: through locals, captures, static final fields and the arguments of the calls now on the
 * stack. It gives up wherever two values could meet, so an answer is certain.
 */
public final class LambdaTrace {
  private static final StackWalker WALKER =
      StackWalker.getInstance(
          Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

  /** A value on the stack before an instruction, below this many words. */
  private record Operand(MethodCode code, int index, int depth) {
    int producer() {
      return new Producers(code).of(index, depth);
    }
  }

  private LambdaTrace() {}

  /**
   * Traces a lambda inside the kernel that this thread is launching.
   *
   * @param kernel what the kernel calls, if it is a lambda that is known
   * @param path which captured value to take at each level, starting with the kernel
   */
  public static @Nullable LambdaTarget inKernel(@Nullable LambdaTarget kernel, List<Integer> path) {
    List<StackWalker.StackFrame> frames = WALKER.walk(Stream::toList);
    int user = 0;
    while (user < frames.size()
        && Location.isLibrary(frames.get(user).getDeclaringClass())
        && !isReflective(frames.get(user))) {
      user++;
    }
    MethodCode code = user == frames.size() ? null : codeOf(frames.get(user));
    if (code == null) {
      return null;
    }
    StackWalker.StackFrame entry = frames.get(user - 1);
    List<StackWalker.StackFrame> callers = frames.subList(user + 1, frames.size());
    List<@Nullable LambdaTarget> targets = new ArrayList<>();
    for (int index :
        callsAt(frames.get(user), code, entry.getMethodName(), entry.getDescriptor())) {
      var call = (InvokeInstruction) code.instructions().get(index);
      Class<?> owner = ClassFiles.resolve(call.owner().asSymbol(), code.owner());
      if (!JavaKernels.class.isAssignableFrom(owner)) {
        return null;
      }
      // A line may launch several kernels, and this one is known.
      LambdaTarget launched = follow(code, index, 0, List.of(), callers);
      if (kernel == null || launched == null || launched.method().equals(kernel.method())) {
        targets.add(follow(code, index, 0, path, callers));
      }
    }
    return agreed(targets);
  }

  /** Traces a lambda inside the value of a static field. */
  public static @Nullable LambdaTarget inField(Field field, List<Integer> path) {
    Operand value = initialValue(field);
    return value == null ? null : follow(value.code, value.index, value.depth, path, List.of());
  }

  /** Traces a lambda inside a field of the object that a static field holds, as in an enum. */
  public static @Nullable LambdaTarget inObject(Field holder, Field field, List<Integer> path) {
    Operand object = Modifier.isFinal(field.getModifiers()) ? initialValue(holder) : null;
    Operand value = object == null ? null : givenTo(object.code, object.producer(), field);
    return value == null ? null : follow(value.code, value.index, value.depth, path, List.of());
  }

  private static @Nullable Operand initialValue(Field field) {
    MethodCode code =
        Modifier.isFinal(field.getModifiers())
            ? ClassFiles.code(field.getDeclaringClass(), "<clinit>", ConstantDescs.MTD_void)
            : null;
    List<Integer> stores = code == null ? List.of() : code.storesTo(field);
    return code != null && stores.size() == 1 ? new Operand(code, stores.getFirst(), 0) : null;
  }

  /** What a method puts into a final field of a new object, itself or through a constructor. */
  private static @Nullable Operand givenTo(MethodCode code, int object, Field field) {
    List<Integer> stores = code.storesTo(field);
    if (object == Producers.UNKNOWN || stores.size() > 1) {
      return null;
    }
    if (stores.size() == 1) {
      return new Operand(code, stores.getFirst(), 0);
    }
    for (int index = 0; index < code.instructions().size(); index++) {
      if (code.instructions().get(index) instanceof InvokeInstruction call
          && call.name().equalsString(ConstantDescs.INIT_NAME)) {
        int words = StackEffect.wordsFrom(call.typeSymbol(), 0);
        if (new Operand(code, index, words).producer() == object) {
          Class<?> owner = ClassFiles.resolve(call.owner().asSymbol(), code.owner());
          MethodCode next = ClassFiles.code(owner, ConstantDescs.INIT_NAME, call.typeSymbol());
          Operand inner = next == null ? null : givenTo(next, -1, field);
          int source = inner == null ? Producers.UNKNOWN : inner.producer();
          return source == Producers.UNKNOWN || source >= 0
              ? null
              : new Operand(code, index, words + 1 + source);
        }
      }
    }
    return null;
  }

  private static @Nullable LambdaTarget follow(
      MethodCode code,
      int index,
      int depth,
      List<Integer> path,
      List<StackWalker.StackFrame> callers) {
    int producer = new Producers(code).of(index, depth);
    if (producer < 0) {
      return producer == Producers.UNKNOWN ? null : parameter(code, -1 - producer, path, callers);
    }
    Instruction instruction = code.instructions().get(producer);
    if (instruction instanceof FieldInstruction read && read.opcode() == Opcode.GETSTATIC) {
      Class<?> owner = ClassFiles.resolve(read.owner().asSymbol(), code.owner());
      Field field = Members.field(owner, read.name().stringValue(), read.typeSymbol());
      return field == null ? null : inField(field, path);
    }
    // Code for Java 8 reads another class's private field through such a method.
    if (instruction instanceof InvokeInstruction call && call.opcode() == Opcode.INVOKESTATIC) {
      Class<?> owner = ClassFiles.resolve(call.owner().asSymbol(), code.owner());
      MethodCode accessor = ClassFiles.code(owner, call.name().stringValue(), call.typeSymbol());
      return accessor != null
              && accessor.instructions().size() == 2
              && accessor.instructions().getFirst().opcode() == Opcode.GETSTATIC
          ? follow(accessor, 1, 0, path, List.of())
          : null;
    }
    LambdaTarget target = LambdaTarget.madeBy(instruction, code.owner());
    if (target == null) {
      return null;
    }
    if (path.isEmpty()) {
      return target.withoutCasts();
    }
    MethodTypeDesc captured = ((InvokeDynamicInstruction) instruction).typeSymbol();
    if (path.getFirst() >= captured.parameterCount()) {
      return null;
    }
    return follow(
        code,
        producer,
        StackEffect.wordsFrom(captured, path.getFirst() + 1),
        path.subList(1, path.size()),
        callers);
  }

  private static @Nullable LambdaTarget parameter(
      MethodCode code, int slot, List<Integer> path, List<StackWalker.StackFrame> callers) {
    if (code.name().startsWith("lambda$")) {
      return capturedBy(code, slot, path);
    }
    MethodCode caller = callers.isEmpty() ? null : codeOf(callers.getFirst());
    if (caller == null) {
      return null;
    }
    List<@Nullable LambdaTarget> targets = new ArrayList<>();
    int depth = code.slotOf(code.argumentCount()) - 1 - slot;
    for (int index :
        callsAt(callers.getFirst(), caller, code.name(), code.type().descriptorString())) {
      targets.add(follow(caller, index, depth, path, callers.subList(1, callers.size())));
    }
    return agreed(targets);
  }

  /**
   * The calls of a method at which a frame may stand. An agent that instruments a class keeps its
   * lines, but the frame's offset is then not one in the class file.
   */
  private static List<Integer> callsAt(
      StackWalker.StackFrame frame, MethodCode code, String name, String descriptor) {
    List<Integer> calls = new ArrayList<>();
    for (int index = 0; index < code.instructions().size(); index++) {
      if (code.instructions().get(index) instanceof InvokeInstruction call
          && call.name().equalsString(name)
          && call.type().equalsString(descriptor)
          && code.location(index, null).line() == Math.max(0, frame.getLineNumber())) {
        calls.add(index);
      }
    }
    int exact = code.indexStartingAt(frame.getByteCodeIndex());
    return calls.contains(exact) && !ClassFiles.isInstrumented(code.owner())
        ? List.of(exact)
        : calls;
  }

  private static @Nullable LambdaTarget agreed(List<@Nullable LambdaTarget> targets) {
    return new HashSet<>(targets).size() == 1 ? targets.getFirst() : null;
  }

  /** A lambda body's first parameters are what was captured where the lambda was made. */
  private static @Nullable LambdaTarget capturedBy(MethodCode body, int slot, List<Integer> path) {
    List<@Nullable LambdaTarget> targets = new ArrayList<>();
    for (MethodCode maker : ClassFiles.methodsOf(body.owner())) {
      for (int index :
          where(
              maker,
              instruction ->
                  !maker.name().equals("$deserializeLambda$") && makes(instruction, body))) {
        int words = StackEffect.of(maker.instructions().get(index)).pops();
        targets.add(slot < words ? follow(maker, index, words - 1 - slot, path, List.of()) : null);
      }
    }
    return targets.size() == 1 ? targets.getFirst() : null;
  }

  private static boolean makes(Instruction instruction, MethodCode body) {
    return instruction instanceof InvokeDynamicInstruction site
        && site.bootstrapArgs().size() > 1
        && site.bootstrapArgs().get(1) instanceof DirectMethodHandleDesc method
        && method.methodName().equals(body.name());
  }

  private static List<Integer> where(MethodCode code, Predicate<Instruction> wanted) {
    return IntStream.range(0, code.instructions().size())
        .filter(index -> wanted.test(code.instructions().get(index)))
        .boxed()
        .toList();
  }

  private static boolean isReflective(StackWalker.StackFrame frame) {
    return frame.getClassName().startsWith("java.lang.invoke.")
        || frame.getClassName().contains(".reflect.");
  }

  private static @Nullable MethodCode codeOf(StackWalker.StackFrame frame) {
    Class<?> owner = frame.getDeclaringClass();
    return owner.isHidden()
        ? null
        : ClassFiles.code(
            owner, frame.getMethodName(), MethodTypeDesc.ofDescriptor(frame.getDescriptor()));
  }
}
