package jupyter

import (
	"context"
	"runtime"
	"strings"
)

func (s *server) kernelInfo(context.Context, message) (object, error) {
	return object{
		"protocol_version":       protocolVersion,
		"implementation":         "emnb",
		"implementation_version": s.config.Version,
		"language_info": object{
			"name": "go", "version": strings.TrimPrefix(runtime.Version(), "go"),
			"mimetype": "text/x-go", "file_extension": ".go",
		},
		"banner":     "emnb " + s.config.Version + ": cells of Go that keep their values. %help lists the commands.",
		"debugger":   false,
		"help_links": []object{{"text": "Go packages", "url": "https://pkg.go.dev/std"}},
	}, nil
}

func (s *server) interrupt(context.Context, message) (object, error) {
	s.queue.interrupt()
	return object{}, nil
}

// acceptShutdown ends the kernel, also for a restart: the client starts the next one.
func (s *server) acceptShutdown(_ context.Context, request message) (object, error) {
	var content struct{ Restart bool }
	if err := parse(request, &content); err != nil {
		return nil, err
	}
	s.shutdown()
	return object{"restart": content.Restart}, nil
}

func commInfo(context.Context, message) (object, error) {
	return object{"comms": object{}}, nil
}

// refuseComm closes a comm at once, as the protocol asks of a kernel that lacks its target.
func (s *server) refuseComm(_ context.Context, request message) (object, error) {
	var content struct {
		ID string `json:"comm_id"`
	}
	if err := parse(request, &content); err != nil {
		return nil, err
	}
	s.publish(request, "comm_close", object{"comm_id": content.ID, "data": object{}})
	return object{}, nil
}
