package judge.driver;

import java.util.List;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the tests of JUnit 5. As an extension, it passes over those that an earlier process has run. */
public final class JudgeJUnit5 implements JudgeSuite.Runner, TestExecutionListener, ExecutionCondition, InvocationInterceptor {
    /** A class's ends with a dot, and that of what holds instances with a tab. */
    private static String idOf(String uniqueId) {
        StringBuilder id = new StringBuilder();
        for (UniqueId.Segment segment : UniqueId.parse(uniqueId).getSegments()) {
            String type = segment.getType();
            String value = segment.getValue();
            if (type.equals("nested-class")) id.setCharAt(id.length() - 1, '$');
            if (type.endsWith("class")) id.append(value).append('.');
            if (value.contains("(")) id.append(value, 0, value.indexOf('(')).append(type.equals("method") ? "" : "\t");
            if (value.startsWith("#")) id.append(value.substring(1)).append(type.endsWith("container") ? "\t" : "");
        }
        return id.toString();
    }

    @Override
    public void run(List<Class<?>> classes) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (Class<?> owner : classes) request.selectors(DiscoverySelectors.selectClass(owner));
        request.configurationParameter("junit.jupiter.extensions.autodetection.enabled", String.valueOf(!JudgeSuite.DONE.isEmpty()));
        LauncherFactory.create().execute(request.build(), this);
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        boolean isDone = JudgeSuite.DONE.contains(idOf(context.getUniqueId()));
        return isDone ? ConditionEvaluationResult.disabled("done") : ConditionEvaluationResult.enabled("new");
    }

    @Override
    @SuppressWarnings("deprecation")
    public void interceptDynamicTest(Invocation<Void> test, ExtensionContext context) throws Throwable {
        if (JudgeSuite.DONE.contains(idOf(context.getUniqueId()))) {
            test.skip();
        } else {
            test.proceed();
        }
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        String id = idOf(test.getUniqueId());
        if (!test.isTest()) JudgeSuite.emit("enter", id);
        if (test.isTest() && !JudgeSuite.DONE.contains(id)) JudgeSuite.start(id);
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        String id = idOf(test.getUniqueId());
        if (!JudgeSuite.DONE.contains(id)) JudgeSuite.emit(test.isTest() ? "skipped" : "broken", id, "skip");
    }

    /** JUnit wraps what a factory or a converter throws. */
    private static boolean isFromSubmission(Throwable thrown) {
        return thrown.getCause() != null && !(thrown.getCause() instanceof org.junit.platform.commons.JUnitException);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String id = idOf(test.getUniqueId());
        if (JudgeSuite.DONE.contains(id)) return;
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            Throwable thrown = result.getThrowable().orElse(new AssertionError());
            if (thrown instanceof org.junit.platform.commons.JUnitException && !isFromSubmission(thrown)) {
                JudgeSuite.emit("invalid", String.valueOf(thrown.getMessage()));
            }
            JudgeSuite.report(test.isTest() ? null : id, thrown);
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            JudgeSuite.emit(test.isTest() ? new String[] {"fault", "skip"} : new String[] {"broken", id, "skip"});
        }
        if (test.isTest()) JudgeSuite.end();
    }
}
