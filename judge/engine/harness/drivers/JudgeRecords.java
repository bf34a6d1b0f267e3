package judge.driver;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sends values and exceptions to the judge as data. engine/harness/records.hpp has the format. */
public final class JudgeRecords {
    private static final int MAX_DEPTH = 150;
    /** Null unless JudgeResident runs the test. */
    private static final OutputStream[] SHARED = (OutputStream[]) System.getProperties().get("judge.outputs");
    private static OutputStream output;

    private final StringBuilder text = new StringBuilder();
    private final Map<Object, Object> above = new IdentityHashMap<>();

    public interface Action {
        void run() throws Throwable;
    }

    public interface Expression {
        Object get() throws Throwable;
    }

    public static void start() throws IOException {
        output = SHARED != null ? SHARED[0] : new FileOutputStream("/dev/fd/1");
        JudgeRecords.class.getClassLoader().setDefaultAssertionStatus(true);
        send("{\"loaded\":true}");
    }

    public static void finish() {
        if (SHARED == null) Runtime.getRuntime().halt(0);
    }

    public static void send(CharSequence record) {
        System.out.flush();
        try {
            output.write(new StringBuilder("\u001ejudge:").append(record).append('\n').toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public static void value(Object value) {
        send(new JudgeRecords().add("{\"value\":").write(value).add("}").text);
    }

    // The compiler chooses between these two, by whether a call is void.

    public static void result(Expression call) throws Throwable {
        value(call.get());
    }

    public static void result(Action call) throws Throwable {
        call.run();
        send("{}");
    }

    public static void raised(Throwable thrown) {
        List<String> kinds = new ArrayList<>();
        for (Class<?> kind = thrown.getClass(); kind != null; kind = kind.getSuperclass()) kinds.add(kind.getSimpleName());
        StringBuilder trace = new StringBuilder();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (trace.length() < 4000) trace.append("    at ").append(frame).append('\n');
        }
        Throwable told = thrown.getMessage() == null && thrown.getCause() != null ? thrown.getCause() : thrown;
        String message = told != thrown ? told.toString() : thrown.getMessage() == null ? "" : thrown.getMessage();
        JudgeRecords record = new JudgeRecords().add("{\"raises\":").write(kinds).add(",\"message\":").write(message);
        send(record.add(",\"trace\":").write(trace).add("}").text);
    }

    /** Stands in for code that does not compile with this submission. */
    public static Error leftOut(String cause) {
        send(new JudgeRecords().add("{\"left_out\":").write(cause).add("}").text);
        Runtime.getRuntime().halt(0);
        return new AssertionError(cause);
    }

    private JudgeRecords add(Object part) {
        text.append(part);
        return this;
    }

    private JudgeRecords write(Object value) {
        if (value instanceof Double || value instanceof Float || value instanceof java.math.BigDecimal) {
            return add("{\"real\":\"").add(value).add("\"}");
        }
        if (value instanceof BigInteger) return add("{\"int\":\"").add(value).add("\"}");
        boolean isBuiltIn = value == null || value.getClass().getClassLoader() == null;
        if (value == null || value instanceof Boolean || (value instanceof Number && isBuiltIn)) return add(value);
        if (value instanceof Enum) return write(((Enum<?>) value).name());
        if (value instanceof CharSequence || value instanceof Character) {
            add('"');
            for (char c : value.toString().toCharArray()) {
                add(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
            }
            return add('"');
        }
        if (above.size() > MAX_DEPTH || above.put(value, value) != null) return add("{\"opaque\":\"...\"}");
        writeWhole(value, isBuiltIn);
        above.remove(value);
        return this;
    }

    private JudgeRecords writeWhole(Object value, boolean isBuiltIn) {
        Class<?> kind = value.getClass();
        if (value instanceof Set) return add("{\"set\":").write(((Set<?>) value).toArray()).add("}");
        if (value instanceof Map) return add("{\"map\":").write(((Map<?, ?>) value).entrySet().toArray()).add("}");
        if (value instanceof Collection) return write(((Collection<?>) value).toArray());
        if (value instanceof Map.Entry) {
            return write(new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()});
        }
        if (value instanceof Optional) return write(((Optional<?>) value).orElse(null));
        if (kind.isArray()) {
            add('[');
            for (int i = 0; i < Array.getLength(value); i++) add(i > 0 ? "," : "").write(Array.get(value, i));
            return add(']');
        }
        if (isBuiltIn) return add("{\"record\":").write(new Object[] {kind.getSimpleName(), value.toString()}).add("}");
        boolean isRecord = kind.getSuperclass().getName().equals("java.lang.Record");
        return add(isRecord ? "{\"record\":" : "{\"object\":").write(new Object[] {kind.getSimpleName(), fieldsOf(value)}).add("}");
    }

    private static Map<String, Object> fieldsOf(Object value) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Class<?> kind = value.getClass(); kind.getClassLoader() != null; kind = kind.getSuperclass()) {
            for (Field field : kind.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                field.setAccessible(true);
                try {
                    fields.put(field.getName(), field.get(value));
                } catch (IllegalAccessException error) {
                    throw new IllegalStateException(error);
                }
            }
        }
        return fields;
    }
}
