#include "judge/apps/server/db/database.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <unordered_map>

#include "judge/common/base/errors.hpp"
#include "judge/common/os/fd.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {
namespace {

constexpr std::size_t max_idle_readers = 16;

[[noreturn]] void rethrow(const SQLite::Exception& error) {
    const int code = error.getExtendedErrorCode();
    if (code == SQLITE_FULL || code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_SHMSIZE) throw_disk_full();
    throw HostError(std::string("the database failed: ") + error.what());
}

void bind_value(SQLite::Statement& statement, int index, const Value& value) {
    std::visit(
        [&]<class Held>(const Held& held) {
            if constexpr (std::is_same_v<Held, std::monostate>) {
                statement.bind(index);
            } else if constexpr (std::is_same_v<Held, Binary>) {
                statement.bind(index, held.bytes.data(), static_cast<int>(held.bytes.size()));
            } else {
                statement.bind(index, held);
            }
        },
        value.held);
}

Value value_of(const SQLite::Column& column) {
    if (column.isInteger()) return column.getInt64();
    if (column.isFloat()) return column.getDouble();
    if (column.isBlob()) return Binary{column.getString()};
    return column.isNull() ? Value() : Value(column.getString());
}

}  // namespace

std::string Value::text() const {
    if (const auto* binary = std::get_if<Binary>(&held)) return binary->bytes;
    return is_null() ? "" : std::get<std::string>(held);
}

Strings Value::lines() const {
    const std::string all = text();
    const auto parts = split(all, '\n');
    return {parts.begin(), parts.end()};
}

std::optional<double> Value::real() const {
    return is_null() ? std::nullopt : std::optional(std::get<double>(held));
}

struct Sql::Connection {
    SQLite::Database database;
    std::unordered_map<std::string, SQLite::Statement> statements;
};

Sql::Sql(const std::string& path, bool writes) try
    : connection_(new Connection{
          {path, SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX | (writes ? SQLite::OPEN_CREATE : 0),
           20'000}}) {
    script(writes ? "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                    "PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY"
                  : "PRAGMA query_only = ON; PRAGMA temp_store = MEMORY");
} catch (const SQLite::Exception& error) {
    rethrow(error);
}

Sql::~Sql() = default;

std::vector<Row> Sql::execute(const std::string& statement, const Row& parameters) {
    std::vector<Row> rows;
    for_each(statement, parameters, [&](Row row) { rows.push_back(std::move(row)); });
    return rows;
}

void Sql::for_each(const std::string& statement, const Row& parameters,
                   const std::function<void(Row)>& visit) try {
    SQLite::Statement& compiled =
        connection_->statements.try_emplace(statement, connection_->database, statement).first->second;
    // A statement that is not reset would keep its snapshot, or its lock.
    const auto reset = [](SQLite::Statement* used) { used->tryReset(); };
    const std::unique_ptr<SQLite::Statement, decltype(reset)> resetter(&compiled, reset);
    for (std::size_t index = 0; index < parameters.size(); ++index)
        bind_value(compiled, static_cast<int>(index) + 1, parameters[index]);
    while (compiled.executeStep()) {
        Row row;
        row.reserve(compiled.getColumnCount());
        for (int column = 0; column < compiled.getColumnCount(); ++column)
            row.push_back(value_of(compiled.getColumn(column)));
        visit(std::move(row));
    }
} catch (const SQLite::Exception& error) {
    rethrow(error);
}

void Sql::script(const std::string& statements) try {
    connection_->database.exec(statements);
} catch (const SQLite::Exception& error) {
    rethrow(error);
}

int Sql::changes() const { return connection_->database.getChanges(); }

Sql::Transaction::~Transaction() {
    SQLite::Database& database = sql_.connection_->database;
    if (sqlite3_get_autocommit(database.getHandle()) == 0) database.tryExec("ROLLBACK");
}

void Database::migrate(const Strings& steps) {
    const auto found = writer_.integer<std::size_t>("PRAGMA user_version");
    if (found > steps.size())
        throw UserError({path_}, "a newer judge wrote this database", "update judge, or restore a backup");
    if (found == steps.size()) return;
    if (found > 0) {
        const std::string copy = path_ + ".v" + std::to_string(found);
        const std::string partial = copy + ".partial";
        for (const char* ending : {"", "-journal"}) unlink((partial + ending).c_str());
        os::open(partial, O_CREAT | O_WRONLY, 0600);
        writer_.all("VACUUM INTO ?", partial);
        sync_path(partial);
        os::check(rename(partial.c_str(), copy.c_str()), "cannot write " + copy);
        sync_path(os::parent_of(copy));
    }
    write([&](Sql& sql) {
        for (std::size_t version = found; version < steps.size(); ++version) sql.script(steps[version]);
        sql.script("PRAGMA user_version = " + std::to_string(steps.size()));
    });
}

bool Database::stamp(std::int32_t id) {
    const std::lock_guard lock(writing_);
    writer_.script("PRAGMA application_id = " + std::to_string(id));
    const Row frames = writer_.first("PRAGMA wal_checkpoint(PASSIVE)").value();
    return frames[0].whole() == 0 && frames[1].whole() == frames[2].whole();
}

std::shared_ptr<Sql> Database::reader() {
    std::unique_ptr<Sql> sql;
    if (const std::lock_guard lock(pooling_); !readers_.empty()) {
        sql = std::move(readers_.back());
        readers_.pop_back();
    }
    if (!sql) sql = std::make_unique<Sql>(path_, false);
    return {sql.release(), [this](Sql* used) {
                std::unique_ptr<Sql> owned(used);
                const std::lock_guard lock(pooling_);
                if (readers_.size() < max_idle_readers) readers_.push_back(std::move(owned));
            }};
}

void sync_path(const std::string& path) {
    os::check(fsync(os::open(path, O_RDONLY).get()), "cannot write " + path);
}

void throw_disk_full() {
    throw HttpError(
        Status::insufficient_storage,
        tr("The server's disk is full, so this was not saved. Keep your work and tell your teacher."));
}

}  // namespace judge::server
