package judge.driver;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes the calls on standard input, one JSON list a line: JudgeCalls CLASS. */
public final class JudgeCalls {
    public static void main(String[] args) throws Exception {
        String[] lines = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n");
        JudgeRecords.start();
        Object target = null;
        for (String line : lines) {
            String name = line.substring(2, line.indexOf('"', 2));
            String arguments = line.substring(name.length() + 3);
            try {
                if (target == null) {
                    target = call(Arrays.asList(find(args[0], name).getDeclaredConstructors()), null, name, arguments);
                    JudgeRecords.send("{}");
                } else {
                    JudgeRecords.value(call(methodsOf(target.getClass(), name), target, name, arguments));
                }
            } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
                JudgeRecords.raised(thrown.getCause());
                if (target == null) break;
            }
        }
        JudgeRecords.finish();
    }

    private static Class<?> find(String binaryName, String name) {
        try {
            return Class.forName(binaryName, false, JudgeCalls.class.getClassLoader());
        } catch (ClassNotFoundException missing) {
            throw JudgeRecords.leftOut("cannot find symbol: class " + name);
        }
    }

    private static List<Executable> methodsOf(Class<?> owner, String name) {
        List<Executable> found = new ArrayList<>();
        for (Class<?> kind = owner; kind.getClassLoader() != null; kind = kind.getSuperclass()) {
            for (Method method : kind.getDeclaredMethods()) {
                if (method.getName().equals(name) && !method.isBridge()) found.add(method);
            }
        }
        for (Method inherited : owner.getMethods()) {
            if (found.isEmpty() && inherited.getName().equals(name)) found.add(inherited);
        }
        if (found.isEmpty()) throw JudgeRecords.leftOut("cannot find symbol: method " + name);
        return found;
    }

    /** Calls the first overload that takes the arguments, and a private one only if there is no other. */
    private static Object call(List<? extends Executable> overloads, Object target, String name, String arguments)
            throws InvocationTargetException {
        overloads.sort((a, b) -> Boolean.compare(Modifier.isPrivate(a.getModifiers()), Modifier.isPrivate(b.getModifiers())));
        for (Executable one : overloads) {
            try {
                JudgeDriver reader = new JudgeDriver(arguments);
                Type[] types = one.getGenericParameterTypes();
                Object[] values = new Object[types.length];
                for (int i = 0; i < types.length; i++) values[i] = reader.read(types[i]);
                if (reader.peek() != ']') continue;
                one.trySetAccessible();
                return one instanceof Method ? ((Method) one).invoke(target, values) : ((Constructor<?>) one).newInstance(values);
            } catch (RuntimeException | IllegalAccessException | InstantiationException unfit) {
                continue;
            }
        }
        throw JudgeRecords.leftOut("method " + name + " cannot be applied to given types");
    }
}
