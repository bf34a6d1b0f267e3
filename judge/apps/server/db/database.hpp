#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "judge/apps/server/basics.hpp"
#include "judge/common/base/text.hpp"

namespace judge::server {

/// Bytes that need not be text.
struct Binary {
    std::string bytes;
};

/// A parameter of a statement, or a column of a row.
class Value {
public:
    Value() = default;
    Value(std::string text) : held(std::move(text)) {}
    Value(const char* text) : held(std::string(text)) {}
    Value(Binary binary) : held(std::move(binary)) {}
    Value(double real) : held(real) {}
    Value(Instant instant) : held(instant.time_since_epoch().count()) {}
    template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole> Value(Whole whole)
        : held(static_cast<std::int64_t>(whole)) {}
    template <class Inner>
    Value(const std::optional<Inner>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

    bool is_null() const { return held.index() == 0; }
    /// Null reads as 0, or as empty.
    template <class Whole = std::int64_t>
    Whole whole() const {
        return static_cast<Whole>(is_null() ? 0 : std::get<std::int64_t>(held));
    }
    std::string text() const;
    Strings lines() const;
    std::optional<double> real() const;
    Instant instant() const { return Instant(std::chrono::seconds(whole())); }
    std::optional<Instant> optional_instant() const {
        return is_null() ? std::nullopt : std::optional(instant());
    }

    std::variant<std::monostate, std::int64_t, double, std::string, Binary> held;
};

using Row = std::vector<Value>;

/// One connection, for one thread at a time. A full disk throws an HttpError, any other failure a HostError.
class Sql {
public:
    Sql(const std::string& path, bool writes);
    ~Sql();

    /// Statements are kept compiled, so values go in as parameters and never into the text.
    template <class... Values>
    std::vector<Row> all(const std::string& statement, const Values&... values) {
        return execute(statement, {Value(values)...});
    }
    template <class... Values>
    std::optional<Row> first(const std::string& statement, const Values&... values) {
        std::vector<Row> rows = all(statement, values...);
        return rows.empty() ? std::nullopt : std::optional(std::move(rows[0]));
    }
    /// The first column of the first row; null if there is none.
    template <class... Values>
    Value value(const std::string& statement, const Values&... values) {
        return first(statement, values...).value_or(Row(1))[0];
    }
    /// The same as an integer, id or enum; 0 if there is none.
    template <class Integer = std::int64_t, class... Values>
    Integer integer(const std::string& statement, const Values&... values) {
        return value(statement, values...).template whole<Integer>();
    }
    /// Returns how many rows it changed.
    template <class... Values>
    int run(const std::string& statement, const Values&... values) {
        all(statement, values...);
        return changes();
    }
    /// For more rows than fit in memory. `visit` must not run the same statement.
    void for_each(const std::string& statement, const Row& parameters, const std::function<void(Row)>& visit);
    /// Several statements with no parameters.
    void script(const std::string& statements);

    /// Rolls back unless it is committed.
    class Transaction {
    public:
        explicit Transaction(Sql& sql, const char* begin = "BEGIN") : sql_(sql) { sql.all(begin); }
        Transaction(const Transaction&) = delete;
        Transaction& operator=(const Transaction&) = delete;
        ~Transaction();
        void commit() { sql_.all("COMMIT"); }

    private:
        Sql& sql_;
    };

private:
    std::vector<Row> execute(const std::string& statement, const Row& parameters);
    int changes() const;

    struct Connection;
    std::unique_ptr<Connection> connection_;
};

/// The SQLite file. Any thread may use it.
class Database {
public:
    /// Makes the file if it is new.
    explicit Database(std::string path) : path_(std::move(path)), writer_(path_, true) {}

    /// Step `n` takes the schema from version `n` to `n` + 1. All that are needed run in one transaction,
    /// once a copy of the file as it was is on the disk at `PATH.v<n>`. Throws a UserError if the file is
    /// newer than the steps.
    void migrate(const Strings& steps);

    /// Writes the header's `application_id`, and a checkpoint. False if a reader held the checkpoint back.
    bool stamp(std::int32_t id);

    /// A connection that cannot write, and that goes back to the pool when it is dropped.
    std::shared_ptr<Sql> reader();

    /// Calls `change` in a transaction. When this returns, the change is on the disk.
    template <class Change>
    auto write(const Change& change) {
        const std::lock_guard lock(writing_);
        Sql::Transaction transaction(writer_, "BEGIN IMMEDIATE");
        if constexpr (std::is_void_v<decltype(change(writer_))>) {
            change(writer_);
            transaction.commit();
        } else {
            auto result = change(writer_);
            transaction.commit();
            return result;
        }
    }

private:
    std::string path_;
    std::mutex writing_;
    Sql writer_;
    std::mutex pooling_;
    std::vector<std::unique_ptr<Sql>> readers_;
};

/// Returns once the file, or the folder's list of names, is on the disk.
void sync_path(const std::string& path);

[[noreturn]] void throw_disk_full();

}  // namespace judge::server
