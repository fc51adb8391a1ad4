// Package luaskills makes a Go program a LuaSkills plugin. Register tools in an init function,
// leave main empty, and build with `luaskills plugin build`.
package luaskills

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
)

// A handler takes JSON and returns JSON, or nil for no result. Only channels use messageType.
type handler func(input []byte, messageType string) (json.RawMessage, error)

var (
	pluginName   string
	pluginConfig []byte

	life, endLife = context.WithCancel(context.Background())
	goroutines    sync.WaitGroup

	state struct {
		sync.Mutex
		started    bool
		startSteps []func() error
		stopSteps  []func() error
		handlers   []handler
	}
)

// Name is the name in the manifest. It is known from OnStart on.
func Name() string { return pluginName }

// Config decodes the manifest's config, with the host's overrides. It is known from OnStart on.
func Config[T any]() (config T, err error) {
	if pluginConfig == nil {
		return config, Errorf(InvalidState, "the config is not known yet; use OnStart")
	}
	err = json.Unmarshal(pluginConfig, &config)
	return config, err
}

// OnStart adds a step to the plugin's start, where it may use the core and register more. An
// error refuses the plugin. Like every registration, it panics once the plugin has started.
func OnStart(step func() error) {
	state.Lock()
	defer state.Unlock()
	if state.started {
		panic("luaskills: register in an init function or in OnStart")
	}
	state.startSteps = append(state.startSteps, step)
}

// OnStop adds a step that runs, last added first, after the goroutines of Go have returned.
func OnStop(step func() error) {
	state.Lock()
	defer state.Unlock()
	state.stopSteps = append(state.stopSteps, step)
}

// Go runs work in the background. A panic is logged, where a bare goroutine's would end the
// plugin. The context is cancelled when the plugin stops, and work then has 2 seconds to return.
func Go(work func(context.Context)) {
	goroutines.Add(1)
	go func() {
		defer goroutines.Done()
		_ = guard(func() error {
			work(life)
			return nil
		})
	}()
}

// register gives the handler an id, and announces it to the core when the plugin starts.
func register(run handler, announce func(id int) error) {
	OnStart(func() error {
		state.Lock()
		state.handlers = append(state.handlers, run)
		id := len(state.handlers)
		state.Unlock()
		return announce(id)
	})
}

func handlerAt(id int) handler {
	state.Lock()
	defer state.Unlock()
	return state.handlers[id-1]
}

func start() error {
	for step := nextStartStep(); step != nil; step = nextStartStep() {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func nextStartStep() (step func() error) {
	state.Lock()
	defer state.Unlock()
	if state.started = len(state.startSteps) == 0; !state.started {
		step, state.startSteps = state.startSteps[0], state.startSteps[1:]
	}
	return step
}

func stop() (err error) {
	endLife()
	goroutines.Wait()
	state.Lock()
	steps := state.stopSteps
	state.Unlock()
	for i := len(steps) - 1; i >= 0; i-- {
		err = errors.Join(err, guard(steps[i]))
	}
	return err
}
