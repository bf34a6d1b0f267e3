package judge.driver;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/** Runs the classes that hold tests of JUnit 4 or 3. */
final class JudgeJUnit4 extends RunListener implements JudgeSuite.Runner {
    private final Map<Description, String> ids = new HashMap<>();
    private final Map<String, Integer> instances = new HashMap<>();
    private String group;

    private static boolean hasTests(Class<?> owner) {
        for (Class<?> kind = owner; kind != null; kind = kind.getSuperclass()) {
            for (Method method : kind.getDeclaredMethods()) {
                if (method.isAnnotationPresent(org.junit.Test.class)) return true;
            }
        }
        return junit.framework.TestCase.class.isAssignableFrom(owner);
    }

    /** The text of a parameter may come from the submission, so instances go by their numbers. */
    private void number(Description test) {
        for (Description child : test.getChildren()) number(child);
        if (test.getMethodName() == null) return;
        String[] name = test.getMethodName().split("\\[", 2);
        String id = test.getClassName() + "." + name[0];
        if (name.length > 1) instances.put(id, instances.getOrDefault(id, 0) + 1);
        ids.put(test, name.length > 1 ? id + "\t" + instances.get(id) : id);
    }

    @Override
    public void run(List<Class<?>> classes) {
        for (Class<?> owner : classes) {
            group = owner.getName() + ".";
            if (!hasTests(owner) || Modifier.isAbstract(owner.getModifiers()) || JudgeSuite.DONE.contains(group)) continue;
            JudgeSuite.emit("enter", group);
            org.junit.runner.Runner runner = Request.aClass(owner).getRunner();
            number(runner.getDescription());
            RunNotifier notifier = new RunNotifier();
            notifier.addListener(this);
            try {
                new Filter() {
                    @Override
                    public boolean shouldRun(Description test) {
                        return !JudgeSuite.DONE.contains(ids.get(test));
                    }

                    @Override
                    public String describe() {
                        return "not yet run";
                    }
                }.apply(runner);
                runner.run(notifier);
            } catch (NoTestsRemainException allDone) {
                continue;
            }
        }
    }

    private boolean isTest(Description test) {
        return ids.containsKey(test) && !"initializationError".equals(test.getMethodName());
    }

    @Override
    public void testStarted(Description test) {
        if (isTest(test)) JudgeSuite.start(ids.get(test));
    }

    @Override
    public void testFinished(Description test) {
        if (isTest(test)) JudgeSuite.end();
    }

    @Override
    public void testFailure(Failure failure) {
        if (failure.getException() instanceof org.junit.runners.model.InvalidTestClassError) {
            JudgeSuite.emit("invalid", failure.getMessage());
        }
        JudgeSuite.report(isTest(failure.getDescription()) ? null : group, failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        if (isTest(failure.getDescription())) JudgeSuite.emit("fault", "skip");
        if (!isTest(failure.getDescription())) JudgeSuite.emit("broken", group, "skip");
    }

    @Override
    public void testIgnored(Description test) {
        JudgeSuite.emit(isTest(test) ? "skipped" : "broken", isTest(test) ? ids.get(test) : group, "skip");
    }
}
