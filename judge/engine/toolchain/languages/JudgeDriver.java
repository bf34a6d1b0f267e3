package judge.driver;

import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Calls a submission's method: JudgeDriver CLASS METHOD SIGNATURE.
 * The arguments come on standard input, one JSON value a line. The result goes to descriptor 3.
 */
public final class JudgeDriver {
    private final String input;
    private int at = 0;

    JudgeDriver(String input) {
        this.input = input;
    }

    public static void main(String[] args) throws Throwable {
        try {
            call(args);
        } catch (InvocationTargetException thrown) {
            throw withOwnFramesOnly(thrown.getCause());
        } catch (Throwable thrown) {
            throw withOwnFramesOnly(thrown);
        }
    }

    /** Drops the frames below the submission's: this class's, and those of the reflection that it calls. */
    private static Throwable withOwnFramesOnly(Throwable thrown) {
        Throwable link = thrown;
        for (int depth = 0; link != null && depth < 100; depth++, link = link.getCause()) {
            StackTraceElement[] frames = link.getStackTrace();
            int kept = frames.length;
            while (kept > 0 && frames[kept - 1].getClassName().matches("(judge\\.driver|java|jdk|sun)\\..*")) kept--;
            link.setStackTrace(java.util.Arrays.copyOf(frames, kept));
        }
        return thrown;
    }

    private static void call(String[] args) throws Exception {
        byte[] bytes = System.in.readAllBytes();
        System.setIn(new java.io.ByteArrayInputStream(bytes));
        JudgeDriver reader = new JudgeDriver(new String(bytes, StandardCharsets.UTF_8));
        Class<?> owner = Class.forName(args[0]);
        Method method = find(owner, args[1], args[2].split(":")[0].split(",").length);
        Type[] types = method.getGenericParameterTypes();
        Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) values[i] = reader.read(types[i]);

        StringBuilder text = new StringBuilder();
        write(method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instanceOf(owner), values), text);
        System.out.flush();
        OutputStream[] shared = (OutputStream[]) System.getProperties().get("judge.outputs"); // from JudgeResident
        try (OutputStream output = shared != null ? shared[1] : new FileOutputStream("/dev/fd/3")) {
            output.write(text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        }
        if (shared == null) Runtime.getRuntime().halt(0);
    }

    /** Of overloads with the right number of parameters, a public one. */
    private static Method find(Class<?> owner, String name, int count) throws NoSuchMethodException {
        Method found = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == count;
            if (fits && (found == null || Modifier.isPublic(method.getModifiers()))) found = method;
        }
        if (found == null) throw new NoSuchMethodException(name + " should take " + count + " parameter(s)");
        found.setAccessible(true);
        return found;
    }

    private static Object instanceOf(Class<?> owner) throws ReflectiveOperationException {
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    char peek() {
        while (input.charAt(at) <= ' ' || input.charAt(at) == ',') at++;
        return input.charAt(at);
    }

    Object read(Type type) {
        if (peek() == '[') return readList(type);
        if (peek() == '"') return readString();
        int start = at;
        while (at < input.length() && input.charAt(at) > ' ' && ",]".indexOf(input.charAt(at)) < 0) at++;
        String token = input.substring(start, at);
        if (type == boolean.class || type == Boolean.class) return Boolean.valueOf(token);
        if (type == int.class || type == Integer.class) return (int) Long.parseLong(token);
        if (type == long.class || type == Long.class) return Long.valueOf(token);
        if (type instanceof java.lang.reflect.TypeVariable || type == Object.class) {
            if (token.matches("true|false")) return Boolean.valueOf(token);
            if (token.matches("-?\\d+")) return Long.valueOf(token);
        }
        if (type == float.class || type == Float.class) return Float.valueOf(token);
        return Double.valueOf(token);
    }

    private Object readList(Type type) {
        boolean isArray = type instanceof Class;
        Type element = isArray ? ((Class<?>) type).getComponentType() : ((ParameterizedType) type).getActualTypeArguments()[0];
        if (element == null) throw new IllegalArgumentException("a parameter of type " + type + " cannot take a list");
        List<Object> items = new ArrayList<>();
        for (at++; peek() != ']';) items.add(read(element));
        at++;
        if (!isArray) return items;
        Object array = Array.newInstance((Class<?>) element, items.size());
        for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
        return array;
    }

    private String readString() {
        StringBuilder text = new StringBuilder();
        for (at++; input.charAt(at) != '"'; at++) {
            if (input.charAt(at) != '\\') {
                text.append(input.charAt(at));
            } else if (input.charAt(++at) == 'u') {
                text.append((char) Integer.parseInt(input.substring(at + 1, at + 5), 16));
                at += 4;
            } else {
                int known = "bfnrt".indexOf(input.charAt(at));
                text.append(known < 0 ? input.charAt(at) : "\b\f\n\r\t".charAt(known));
            }
        }
        at++;
        return text.toString();
    }

    private static void write(Object value, StringBuilder text) {
        if (value instanceof List) value = ((List<?>) value).toArray();
        if (value != null && value.getClass().isArray()) {
            text.append('[');
            for (int i = 0; i < Array.getLength(value); i++) write(Array.get(value, i), i > 0 ? text.append(',') : text);
            text.append(']');
        } else if (value instanceof CharSequence || value instanceof Character) {
            text.append('"');
            for (char c : value.toString().toCharArray()) {
                if (c < ' ' || c == '"' || c == '\\') {
                    text.append(String.format("\\u%04x", (int) c));
                } else {
                    text.append(c);
                }
            }
            text.append('"');
        } else {
            text.append(value);
        }
    }
}
