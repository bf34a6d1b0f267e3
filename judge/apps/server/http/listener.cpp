#include "judge/apps/server/http/listener.hpp"

#include <fcntl.h>
#include <microhttpd.h>
#include <sys/socket.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "judge/apps/server/http/address.hpp"

namespace judge::server {
namespace {

constexpr unsigned max_connections = 4096;
/// Generous, since a whole school may come from one address.
constexpr unsigned max_from_one_address = 2048;
constexpr Duration timeout = 15s;
constexpr Bytes min_bytes_per_second = 4_KiB;
constexpr Bytes max_held = 512_MiB;
/// Of a body that is refused, this much is read and dropped, or a browser would show a broken connection and
/// not the reason.
constexpr Bytes max_dropped = 32_MiB;
constexpr std::size_t max_parts = 20'000;

int socket_of(MHD_Connection* connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

MHD_Result take_value(void* context, MHD_ValueKind kind, const char* key, std::size_t key_size,
                      const char* value, std::size_t value_size) {
    Request& request = *static_cast<Request*>(context);
    const std::string name(key, key_size);
    const std::string text = value != nullptr ? std::string(value, value_size) : "";
    if (kind == MHD_COOKIE_KIND) request.cookies.emplace(name, text);
    if (kind == MHD_GET_ARGUMENT_KIND) request.parts.push_back({name, text});
    if (kind == MHD_HEADER_KIND) {
        std::string& header = request.headers[lower_case(name)];
        header += (header.empty() ? "" : ", ") + text;
    }
    return MHD_YES;
}

MHD_Result take_part(void* context, MHD_ValueKind /*kind*/, const char* key, const char* file_name,
                     const char* /*type*/, const char* /*encoding*/, const char* data, std::uint64_t offset,
                     std::size_t size) {
    auto& parts = *static_cast<std::vector<Part>*>(context);
    if (key == nullptr || parts.size() > max_parts) return MHD_NO;
    Part part{key, "", file_name != nullptr ? file_name : ""};
    // A part may be announced with no bytes before its first ones come.
    const bool goes_on =
        !parts.empty() && (offset > 0 || (parts.back().bytes.empty() && parts.back().field == part.field &&
                                          parts.back().file_name == part.file_name));
    if (!goes_on) parts.push_back(std::move(part));
    if (size > 0) parts.back().bytes.append(data, size);
    return MHD_YES;
}

void read_form(MHD_Connection* connection, Request& request) {
    if (request.body.empty()) return;
    MHD_PostProcessor* form = MHD_create_post_processor(connection, 65536, take_part, &request.parts);
    if (form == nullptr) return;
    const bool is_read = MHD_post_process(form, request.body.data(), request.body.size()) == MHD_YES;
    if (MHD_destroy_post_processor(form) != MHD_YES || !is_read)
        request.body_error = HttpError(Status::bad_request, tr("The form cannot be read."));
    request.body = std::string();
}

}  // namespace

/// Shuts down connections that run out of time. The HTTP library notices only silence, which a byte every few
/// seconds would defeat. Any thread may use it.
class ConnectionReaper {
public:
    /// The socket has `timeout` from now. It must stay open until `forget`.
    void restart(int socket) {
        const std::lock_guard lock(mutex_);
        deadlines_[socket] = std::chrono::steady_clock::now() + timeout;
    }

    /// Adds the time that these bytes may take.
    void credit(int socket, Bytes moved) {
        const std::lock_guard lock(mutex_);
        deadlines_[socket] += Duration(1s) * moved.count / min_bytes_per_second.count;
    }

    void forget(int socket) {
        const std::lock_guard lock(mutex_);
        deadlines_.erase(socket);
    }

private:
    std::mutex mutex_;
    std::map<int, std::chrono::steady_clock::time_point> deadlines_;
    std::jthread watcher_{[this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::this_thread::sleep_for(500ms);
            const std::lock_guard lock(mutex_);
            for (const auto& [socket, deadline] : deadlines_) {
                if (deadline < std::chrono::steady_clock::now()) shutdown(socket, SHUT_RDWR);
            }
        }
    }};
};

class Listener::Daemon {
public:
    Daemon(const Endpoint& endpoint, Handlers handlers) : handlers_(std::move(handlers)) {
        daemon_ = MHD_start_daemon(
            MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr, nullptr,
            on_request, this, MHD_OPTION_LISTEN_SOCKET, fcntl(endpoint.socket.get(), F_DUPFD_CLOEXEC, 3),
            MHD_OPTION_CONNECTION_LIMIT, max_connections, MHD_OPTION_PER_IP_CONNECTION_LIMIT,
            endpoint.is_loopback ? 0U : max_from_one_address, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
            std::size_t{32768}, MHD_OPTION_CONNECTION_TIMEOUT, 60U, MHD_OPTION_THREAD_STACK_SIZE,
            std::size_t{4} << 20, MHD_OPTION_NOTIFY_COMPLETED, on_completed, this,
            MHD_OPTION_NOTIFY_CONNECTION, on_connection, this, MHD_OPTION_END);
        if (daemon_ == nullptr) throw HostError("cannot start the HTTP server");
    }
    ~Daemon() { MHD_stop_daemon(daemon_); }

private:
    struct Exchange {
        Request request;
        Bytes limit = small_body;
        Bytes received;
        /// Its share of `held_`.
        Bytes held;
    };

    static void on_connection(void* self, MHD_Connection* connection, void** /*context*/,
                              MHD_ConnectionNotificationCode event) {
        ConnectionReaper& reaper = static_cast<Daemon*>(self)->reaper_;
        if (event == MHD_CONNECTION_NOTIFY_STARTED) reaper.restart(socket_of(connection));
        if (event == MHD_CONNECTION_NOTIFY_CLOSED) reaper.forget(socket_of(connection));
    }

    static void on_completed(void* self, MHD_Connection* connection, void** context,
                             MHD_RequestTerminationCode reason) {
        const std::unique_ptr<Exchange> exchange(static_cast<Exchange*>(std::exchange(*context, nullptr)));
        Daemon& daemon = *static_cast<Daemon*>(self);
        if (exchange) daemon.held_ -= exchange->held.count;
        if (reason == MHD_REQUEST_TERMINATED_COMPLETED_OK) daemon.reaper_.restart(socket_of(connection));
    }

    static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path, const char* method,
                                 const char* /*version*/, const char* data, std::size_t* size,
                                 void** context) try {
        Daemon& daemon = *static_cast<Daemon*>(self);
        if (*context == nullptr) {
            auto* exchange = new Exchange{{method, path}};
            *context = exchange;
            return daemon.begin(connection, *exchange);
        }
        Exchange& exchange = *static_cast<Exchange*>(*context);
        return *size > 0 ? daemon.receive(connection, exchange, {data, std::exchange(*size, 0)})
                         : daemon.answer(connection, exchange.request);
    } catch (const std::exception& error) {
        log_for_operator(std::string("a request failed: ") + error.what());
        return MHD_NO;
    }

    static HttpError too_large(Bytes limit) {
        return {Status::too_large, tr("That is too large. The limit is {1}.", to_string(limit))};
    }

    MHD_Result begin(MHD_Connection* connection, Exchange& exchange) {
        Request& request = exchange.request;
        request.peer = address_text(
            *MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
        for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_COOKIE_KIND, MHD_GET_ARGUMENT_KIND})
            MHD_get_connection_values_n(connection, kind, take_value, &request);
        reaper_.restart(socket_of(connection));
        const Bytes promised{
            static_cast<std::uint64_t>(parse_integer(request.header("content-length")).value_or(0))};
        if (promised > small_body || request.headers.contains("transfer-encoding"))
            exchange.limit = handlers_.body_limit(request);
        if (promised <= exchange.limit) return MHD_YES;
        request.body_error = too_large(exchange.limit);
        return promised > max_dropped || request.headers.contains("expect") ? answer(connection, request)
                                                                            : MHD_YES;
    }

    MHD_Result receive(MHD_Connection* connection, Exchange& exchange, std::string_view piece) {
        Request& request = exchange.request;
        exchange.received.count += piece.size();
        if (exchange.received > exchange.limit) request.body_error = too_large(exchange.limit);
        if (!request.body_error && exchange.received > small_body) {
            exchange.held.count += piece.size();
            if ((held_ += piece.size()) > max_held.count)
                request.body_error =
                    HttpError(Status::unavailable, tr("The server is busy. Try again in a moment."));
        }
        if (request.body_error) {
            request.body = std::string();
            return exchange.received > exchange.limit + max_dropped ? MHD_NO : MHD_YES;
        }
        request.body += piece;
        reaper_.credit(socket_of(connection), Bytes{piece.size()});
        return MHD_YES;
    }

    MHD_Result answer(MHD_Connection* connection, Request& request) {
        request.completed = now();
        reaper_.forget(socket_of(connection));
        read_form(connection, request);
        Response response = handlers_.respond(request);
        const Bytes size = response.file ? response.file.size() : Bytes{response.body.size()};
        reaper_.restart(socket_of(connection));
        reaper_.credit(socket_of(connection), size);

        MHD_Response* reply =
            response.file
                ? MHD_create_response_from_fd64(size.count, fcntl(response.file.get(), F_DUPFD_CLOEXEC, 3))
                : MHD_create_response_from_buffer(size.count, response.body.data(), MHD_RESPMEM_MUST_COPY);
        if (reply == nullptr) return MHD_NO;
        MHD_add_response_header(reply, "Content-Type", response.type.c_str());
        for (const auto& [name, value] : response.headers)
            MHD_add_response_header(reply, name.c_str(), value.c_str());
        const MHD_Result result =
            MHD_queue_response(connection, static_cast<unsigned>(response.status), reply);
        MHD_destroy_response(reply);
        return result;
    }

    Handlers handlers_;
    ConnectionReaper reaper_;
    /// The bytes of all the large bodies that are in memory.
    std::atomic<std::uint64_t> held_ = 0;
    MHD_Daemon* daemon_ = nullptr;
};

Listener::Listener(const Endpoint& endpoint, Handlers handlers)
    : daemon_(std::make_unique<Daemon>(endpoint, std::move(handlers))) {}

Listener::~Listener() = default;

}  // namespace judge::server
