import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.*;

/** Prints facts about Java files, given as [-cp PATH] FILE...: FILE:LINE: KIND OWNER NAME TARGET. */
public final class Structure extends TreePathScanner<Void, Void> {
    private static final String MUTATORS =
        "(add|put|remove|set|push|pop|poll|offer|clear|sort|compute|merge|replace|retain|append|insert|delete"
        + "|reverse|increment|decrement|getAnd)([A-Z].*)?";
    private static final String FILLERS =
        "java.util.(Arrays|Collections).(fill|sort|setAll|swap|shuffle|reverse|addAll)";

    private final JavacTask task;
    private final Trees trees;
    private final Set<String> facts = new LinkedHashSet<>();
    // A first pass fills these, so that the second one knows of what comes later.
    private final Map<Element, String> ids = new HashMap<>();
    private final Map<String, Set<ExecutableElement>> methods = new HashMap<>();
    private final Set<Element> changed = new HashSet<>();
    private final Set<Element> fields = new HashSet<>();
    private final Set<String> ownNames = new HashSet<>();
    private CompilationUnitTree unit;
    private String file;
    private String owner = "-";
    private boolean inLoop;

    private Structure(JavacTask task) {
        this.task = task;
        trees = Trees.instance(task);
    }

    public static void main(String[] args) {
        // The compiler recurses over expressions.
        new Thread(null, () -> {
            try {
                run(List.of(args));
            } catch (IOException | RuntimeException | StackOverflowError error) {
                System.err.println(error);
                System.exit(3);
            }
        }, "structure", 256 << 20).start();
    }

    private static void run(List<String> args) throws IOException {
        boolean hasPath = args.get(0).equals("-cp");
        List<String> files = args.subList(hasPath ? 2 : 0, args.size());
        List<JavaFileObject> sources = new ArrayList<>();
        for (String name : files) {
            String text = new String(Files.readAllBytes(Path.of(name)), StandardCharsets.UTF_8);
            sources.add(new SimpleJavaFileObject(Path.of(name).toUri(), JavaFileObject.Kind.SOURCE) {
                @Override
                public CharSequence getCharContent(boolean lenient) {
                    return text.replace('\uFEFF', ' ');
                }
            });
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var problems = new DiagnosticCollector<JavaFileObject>();
        var manager = compiler.getStandardFileManager(problems, null, StandardCharsets.UTF_8);
        var options = new ArrayList<>(List.of("-proc:none", "-Xmaxerrs", "100000"));
        if (hasPath)
            options.addAll(args.subList(0, 2));
        else
            manager.setLocation(StandardLocation.CLASS_PATH, List.of());
        var task =
            (JavacTask) compiler.getTask(Writer.nullWriter(), manager, problems, options, null, sources);
        var units = task.parse();
        refuse(problems, "compiler.err.");
        task.analyze();
        refuse(problems, "compiler.err.duplicate.class");
        Structure scanner = new Structure(task);
        for (int pass = 0; pass < 2; ++pass) {
            scanner.facts.clear();
            Iterator<String> names = files.iterator();
            for (CompilationUnitTree unit : units) {
                scanner.unit = unit;
                scanner.file = names.next();
                scanner.scan(new TreePath(unit), null);
            }
        }
        var out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        if (!scanner.facts.isEmpty()) out.println(String.join("\n", scanner.facts));
    }

    private static void refuse(DiagnosticCollector<JavaFileObject> problems, String code) throws IOException {
        for (var problem : problems.getDiagnostics()) {
            if (problem.getCode().startsWith(code)) throw new IOException(problem.toString());
        }
    }

    /** Negative for what the compiler added to the tree. */
    private long end(Tree tree) {
        return trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private void say(Tree tree, String kind, String name, String target) {
        long at = tree instanceof MemberSelectTree ? end(tree) - 1 : -1;
        if (tree instanceof MethodTree method && method.getReturnType() != null)
            at = end(method.getReturnType());
        if (at < 0) at = trees.getSourcePositions().getStartPosition(unit, tree);
        long line = unit.getLineMap().getLineNumber(Math.max(at, 0));
        facts.add(
            file + ":" + line + ": " + String.join(" ", kind, owner, name.replaceAll("\\s", ""), target));
    }

    private Element element(Tree tree) {
        return trees.getElement(new TreePath(getCurrentPath(), tree));
    }

    private static String qualified(Element element) {
        if (element == null) return "";
        if (element instanceof PackageElement holder) return holder.getQualifiedName().toString();
        Element outer = element.getEnclosingElement();
        String name =
            (element.getKind() == ElementKind.CONSTRUCTOR ? outer : element).getSimpleName().toString();
        return (qualified(outer) + "." + name).replaceAll("^\\.|\\.$", "");
    }

    private void define(Tree tree, Element element) {
        owner = ids.computeIfAbsent(element, key -> qualified(key) + "@" + ids.size());
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        say(tree, "function", qualified(element).substring(prefix.length()), "-");
        if (element instanceof ExecutableElement method) {
            methods.computeIfAbsent(method.getSimpleName().toString(), key -> new LinkedHashSet<>())
                .add(method);
        }
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree == null || tree instanceof PackageTree) return null;
        if (tree instanceof ImportTree line) {
            sayImport(tree, line.getQualifiedIdentifier().toString(), line.isStatic());
            return null;
        }
        String kind = switch (tree.getKind()) {
            case FOR_LOOP, ENHANCED_FOR_LOOP -> "for";
            case WHILE_LOOP, DO_WHILE_LOOP -> "while";
            case BREAK -> leavesLoop((BreakTree) tree) ? "break" : "";
            case CONTINUE -> "continue";
            case IF, CONDITIONAL_EXPRESSION -> "if";
            case SWITCH, SWITCH_EXPRESSION -> "switch";
            case LAMBDA_EXPRESSION -> "lambda";
            case CLASS, RECORD, INTERFACE -> "class";
            case TRY -> "try";
            default -> "";
        };
        if (!kind.isEmpty()) say(tree, kind, "-", "-");
        String outerOwner = owner;
        boolean outerLoop = inLoop;
        if (List.of("for", "while", "switch").contains(kind)) inLoop = !kind.equals("switch");
        if (note(tree)) super.scan(tree, null);
        owner = outerOwner;
        inLoop = outerLoop;
        return null;
    }

    private boolean leavesLoop(BreakTree jump) {
        if (jump.getLabel() == null) return inLoop;
        boolean hasLoop = false;
        for (Tree outer : getCurrentPath()) {
            if (outer instanceof LabeledStatementTree named && named.getLabel() == jump.getLabel()) break;
            hasLoop |= outer.getKind().name().endsWith("_LOOP");
        }
        return hasLoop;
    }

    /** Returns whether to look inside. */
    private boolean note(Tree tree) {
        Tree parent = getCurrentPath().getLeaf();
        if (tree instanceof ClassTree) {
            ownNames.add(qualified(element(tree)));
            if (unit.getPackageName() != null) ownNames.add(unit.getPackageName().toString());
        } else if (tree instanceof MethodTree method) {
            if (end(tree) < 0) return false;
            if (method.getBody() != null && element(tree) != null) define(tree, element(tree));
        } else if (tree instanceof LambdaExpressionTree) {
            Tree name = parent instanceof AssignmentTree assignment ? assignment.getVariable() : parent;
            if ((name != parent || parent instanceof VariableTree)
                && element(name) instanceof VariableElement held) {
                define(tree, held);
            }
        } else if (tree instanceof VariableTree && parent instanceof ClassTree && element(tree) != null) {
            fields.add(element(tree));
            if (isGlobal(element(tree)))
                say(tree, "global", element(tree).getSimpleName().toString(), "-");
        } else if (tree instanceof AssignmentTree assignment) {
            if (assignment.getVariable() instanceof ArrayAccessTree) change(assignment.getVariable());
        } else if (tree instanceof CompoundAssignmentTree assignment) {
            change(assignment.getVariable());
        } else if (tree instanceof UnaryTree step && tree.getKind().name().endsWith("CREMENT")) {
            change(step.getExpression());
        } else if (tree instanceof MethodInvocationTree call) {
            Tree callee = call.getMethodSelect();
            Tree receiver = callee instanceof MemberSelectTree select ? select.getExpression() : null;
            String name =
                callee instanceof MemberSelectTree select ? select.getIdentifier() + "" : callee + "";
            if (end(tree) >= 0 || ids.containsKey(element(callee)))
                sayCall(callee, receiver, name, call.getArguments().size());
            String known = qualified(element(callee));
            if (known.matches(FILLERS) && !call.getArguments().isEmpty())
                change(call.getArguments().get(0));
            if (known.startsWith("java.") && !known.matches("java.(math|lang.String\\.).*")
                && name.matches(MUTATORS)) {
                change(receiver);
            }
        } else if (tree instanceof MemberReferenceTree named) {
            sayCall(tree, named.getQualifierExpression(), named.getName().toString(), -1);
        } else if (tree instanceof NewClassTree creation) {
            Tree type = creation.getIdentifier();
            String name =
                qualified(element(type instanceof ParameterizedTypeTree full ? full.getType() : type));
            say(tree, "call", name.isEmpty() ? "-" : name, ids.getOrDefault(element(tree), "-"));
        } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            Element used = element(tree);
            if (isGlobal(used) && !owner.equals("-"))
                say(tree, "uses_global", used.getSimpleName().toString(), "-");
            if (tree instanceof MemberSelectTree select && end(tree) >= 0 && used instanceof TypeElement
                && element(select.getExpression()) instanceof PackageElement holder
                && !qualified(holder).equals("java.lang")) {
                sayImport(tree, tree.toString(), false);
            }
        }
        return true;
    }

    private void sayImport(Tree tree, String written, boolean isStatic) {
        String name =
            isStatic || written.endsWith("*") ? written.substring(0, written.lastIndexOf('.')) : written;
        if (!ownNames.contains(name)) say(tree, "import", name, "-");
    }

    /** Notes that the variable at the root of the expression has its contents changed. */
    private void change(Tree tree) {
        if (tree == null || owner.equals("-")) return;
        if (tree instanceof ArrayAccessTree item)
            change(item.getExpression());
        else if (tree instanceof MethodInvocationTree call) {
            if (call.getMethodSelect() instanceof MemberSelectTree of
                && of.getIdentifier().contentEquals("get")) {
                change(of.getExpression());
            }
        } else
            changed.add(element(tree));
    }

    private boolean isGlobal(Element field) {
        return fields.contains(field) && field.getModifiers().contains(Modifier.STATIC)
            && (!field.getModifiers().contains(Modifier.FINAL) || changed.contains(field));
    }

    /** A method reference has a count of -1. */
    private void sayCall(Tree callee, Tree receiver, String name, int count) {
        TypeMirror type =
            receiver == null ? null : trees.getTypeMirror(new TreePath(getCurrentPath(), receiver));
        Element held = receiver == null ? null : element(receiver);
        var namesakes = methods.getOrDefault(name, Set.of());
        boolean isSuper = held != null && held.getSimpleName().contentEquals("super")
            || receiver instanceof IdentifierTree word && word.getName().contentEquals("super");
        if (!(element(callee) instanceof ExecutableElement method)) {
            boolean isTyped = type != null && type.getKind() == TypeKind.DECLARED;
            boolean isNamed =
                isTyped || held instanceof TypeElement && receiver instanceof IdentifierTree;
            String holder = isTyped ? qualified(task.getTypes().asElement(type))
                : isNamed           ? receiver + ""
                                    : "";
            boolean isFound = false;
            for (ExecutableElement each : namesakes) {
                if (isSuper || count >= 0 && count != each.getParameters().size() && !each.isVarArgs())
                    continue;
                if (isNamed && !holder.equals(qualified(each.getEnclosingElement()))) continue;
                say(callee, isNamed || receiver == null ? "call" : "maybe_call", qualified(each),
                    ids.get(each));
                isFound = true;
            }
            if (!isFound) say(callee, "call", receiver == null ? name : holder + "." + name, "-");
            return;
        }
        boolean isAbstract = method.getModifiers().contains(Modifier.ABSTRACT);
        if (isAbstract && held instanceof VariableElement && ids.containsKey(held)) {
            say(callee, "call", qualified(held), ids.get(held));
            return;
        }
        boolean isLibrary = qualified(method).startsWith("java.");
        boolean isCovered = false;
        for (ExecutableElement each : isSuper ? Set.<ExecutableElement>of() : namesakes) {
            var heir = (TypeElement) each.getEnclosingElement();
            var types = task.getTypes();
            if (!task.getElements().overrides(each, method, heir)) continue;
            if (type != null && !types.isSubtype(types.erasure(heir.asType()), types.erasure(type)))
                continue;
            // Through Object or Comparable, the receiver is more often a string than one of these classes.
            say(callee, isLibrary ? "maybe_call" : "call", qualified(each), ids.get(each));
            isCovered = isAbstract && !isLibrary;
        }
        if (!isCovered) say(callee, "call", qualified(method), ids.getOrDefault(method, "-"));
    }
}
