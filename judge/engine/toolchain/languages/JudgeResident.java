package judge.driver;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs each test in a new class loader: JudgeResident FOLDER CLASS. runner/sandbox/resident_runtime.hpp has the
 * messages. On anything that a fresh JVM might treat otherwise it halts, and the judge runs the test in one.
 */
public final class JudgeResident {
    private static final int MAX_OUTPUT = 128 * 1024;
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    private static final class Loader extends ClassLoader {
        private final String folder;

        Loader(String folder) {
            super(getSystemClassLoader().getParent());
            this.folder = folder;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = CLASS_FILES.get(name);
            if (bytes == null) {
                try (RandomAccessFile file = new RandomAccessFile(folder.concat(name.replace('.', '/')).concat(".class"), "r")) {
                    file.readFully(bytes = new byte[(int) file.length()]);
                } catch (IOException missing) {
                    throw new ClassNotFoundException(name);
                }
                CLASS_FILES.put(name, bytes);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Stands in for a descriptor. */
    private static final class Output extends OutputStream {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final int room;

        Output(int room) {
            this.room = room;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] data, int start, int length) {
            require(length <= room - bytes.size());
            bytes.write(data, start, length);
        }

        void send(OutputStream replies) throws IOException {
            replies.write(ByteBuffer.allocate(8).order(ByteOrder.nativeOrder()).putLong(bytes.size()).array());
            bytes.writeTo(replies);
        }
    }

    public static void main(String[] args) {
        try {
            DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
            OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
            replies.write(new byte[8]);
            while (true) {
                replies.flush();
                readNumber(requests);
                String[] arguments = new String[readNumber(requests)];
                for (int i = 0; i < arguments.length; i++) {
                    arguments[i] = new String(readBytes(requests), System.getProperty("sun.jnu.encoding"));
                }
                for (Output output : runTest(args[0],   args[1], arguments, readBytes(requests))) output.send(replies);
            }
        } catch (Throwable thrown) {
            require(false);
        }
    }

    private static Output[] runTest(String folder, String mainClass, String[] arguments, byte[] input) throws Exception {
        Output[] outputs = {new Output(MAX_OUTPUT), new Output(MAX_OUTPUT)};
        String encoding = System.getProperty("sun.stdout.encoding", Charset.defaultCharset().name());
        OutputStream buffer = new BufferedOutputStream(outputs[0], 8192);
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        System.setOut(new PrintStream(buffer, true, System.getProperty("stdout.encoding", encoding)));
        System.setErr(new PrintStream(new Output(0)));
        System.getProperties().put("judge.outputs", outputs);
        int threads = Thread.activeCount();

        Method main = Class.forName(mainClass, true, new Loader(folder)).getMethod("main", String[].class);
        require(Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class);
        main.setAccessible(true);
        main.invoke(null, (Object) arguments);

        // A JVM that exits loses what is still in the buffer, whose size depends on the version.
        int written = outputs[0].bytes.size();
        buffer.flush();
        require(outputs[0].bytes.size() == written && Thread.activeCount() <= threads);
        return outputs;
    }

    private static int readNumber(DataInputStream requests) throws IOException {
        long number = requests.readLong();
        return (int) (ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? number : Long.reverseBytes(number));
    }

    private static byte[] readBytes(DataInputStream requests) throws IOException {
        byte[] bytes = new byte[readNumber(requests)];
        requests.readFully(bytes);
        return bytes;
    }

    static void require(boolean holds) {
        if (!holds) Runtime.getRuntime().halt(1);
    }
}
