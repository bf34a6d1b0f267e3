package judge.driver;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs JUnit classes, and tells the judge what they do as it happens: JudgeSuite RUNNER,RUNNER CLASS...
 * engine/task_types/suite/events.hpp has the format.
 */
public final class JudgeSuite {
    static final Set<String> DONE = new HashSet<>();
    private static final Map<Class<?>, Boolean> EQUALS_EVERYTHING = new ConcurrentHashMap<>();
    /** A test may have replaced System.out. */
    private static final java.io.PrintStream STDOUT = System.out;
    private static boolean hasStrayThread;
    private static OutputStream output;
    private static String nonce;

    interface Runner {
        void run(List<Class<?>> classes);
    }

    public static void main(String[] args) throws Exception {
        String[] lines = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n");
        System.in.close();
        System.setIn(new java.io.ByteArrayInputStream(new byte[0]));
        nonce = lines[0];
        for (int i = 2; i < lines.length; i++) DONE.add(lines[i].substring(1));
        output = new FileOutputStream("/dev/fd/3");
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        loader.setDefaultAssertionStatus(true);
        List<Class<?>> classes = new ArrayList<>();
        for (int i = 1; i < args.length; i++) {
            try {
                classes.add(Class.forName(args[i], false, loader));
            } catch (ClassNotFoundException leftOut) {
                continue;
            }
        }
        for (String runner : args[0].split(",")) {
            ((Runner) Class.forName("judge.driver." + runner).getDeclaredConstructor().newInstance()).run(classes);
        }
        System.out.flush();
        emit("done");
        Runtime.getRuntime().halt(0);
    }

    static synchronized void emit(String... fields) {
        StringBuilder event = new StringBuilder(nonce);
        for (String field : fields) event.append('\u001f').append(field.replace('\u001e', ' ').replace('\u001f', ' '));
        try {
            output.write(event.append('\u001e').toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static void start(String id) {
        STDOUT.print("\u001e" + id + "\n");
        STDOUT.flush();
        emit("start", id);
    }

    /** After a framework's own timeout the test's thread runs on, so the next test needs a new process. */
    static void end() {
        emit("end");
        if (!hasStrayThread) return;
        emit("leave");
        Runtime.getRuntime().halt(0);
    }

    /** `group` is null for the test that is running. */
    static void report(String group, Throwable thrown) {
        while (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) thrown = thrown.getCause();
        StringBuilder trace = new StringBuilder();
        for (StackTraceElement frame : (thrown.getCause() != null ? thrown.getCause() : thrown).getStackTrace()) {
            if (trace.length() < 8000) trace.append("    at ").append(frame).append('\n');
        }
        boolean isCheck = thrown instanceof AssertionError;
        String message = thrown.getMessage() == null ? "" : thrown.getMessage().trim();
        String name = thrown.getClass().getSimpleName();
        String words = message.isEmpty() ? name : isCheck ? message : name + ": " + message;
        words = words.substring(0, Math.min(words.length(), 4000));
        hasStrayThread |= name.equals("TestTimedOutException") || message.contains("execution timed out after");
        if (group == null) emit("fault", isCheck ? "fail" : "error", words, trace.toString());
        if (group != null) emit("broken", group, isCheck ? "fail" : "error", words, trace.toString());
    }

    /** Stands in for code that does not compile with this submission. */
    public static Error leftOut(String cause) {
        emit("fault", "left_out", cause);
        return new AssertionError(cause);
    }

    /** The judge puts a call of this at the start of each `equals` of the submission's. */
    public static void checkEquals(Object self) {
        try {
            if (EQUALS_EVERYTHING.putIfAbsent(self.getClass(), false) == null && self.equals(new Object())) {
                EQUALS_EVERYTHING.put(self.getClass(), true);
            }
        } catch (RuntimeException notOfItsClass) {
            return;
        }
        if (EQUALS_EVERYTHING.get(self.getClass())) emit("fault", "unfair", self.getClass().getSimpleName());
    }
}
